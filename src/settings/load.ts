import { firstOfEach } from "../base/collections.ts";
import { readExactly, TooLarge, Unreadable } from "../base/read-file.ts";
import { type JsonDocument, parseJson } from "./documents/json.ts";
import { parseToml } from "./documents/toml.ts";
import { member, type Node, type SyntaxProblem } from "./documents/tree.ts";
import { typeFault } from "./field-types.ts";
import { type Grammar, readHandlers } from "./handlers.ts";
import type { Fault, Host, Source, SourceFile } from "./source.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** How one agent reads a file. */
export interface Loader extends Grammar {
  /** What it rejects in a JSON file, outside the hooks. */
  fileFaults(source: Source, document: JsonDocument): Fault[];
  /** The objects whose keys are events, if that is not just the top-level `hooks`. */
  hooksIn?(source: Source): Node[];
}

/** Whose files are read. The other agents' names explain a key that was brought from one of them. */
export interface Loading {
  agent: Host & { loader: Loader };
  others: Vocabulary[];
}

/** Reads those of the files that exist, each once. */
export type Load = (files: SourceFile[]) => Promise<Source[]>;

const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n[\s\S]*?\n(?=---)/;
const LANGUAGES = { json: "JSON", toml: "TOML", frontmatter: "YAML" };

export async function loadAll(loading: Loading, files: SourceFile[]): Promise<Source[]> {
  const distinct = firstOfEach(files, ({ file, entry = "" }) => `${file}\0${entry}`);
  const sources = await Promise.all(distinct.map((file) => loadSource(loading, file)));
  return sources.filter((source) => source !== undefined);
}

/** Reads one source. Gives nothing if the file is not there, or is Markdown without hooks. */
async function loadSource(loading: Loading, file: SourceFile): Promise<Source | undefined> {
  let text: string | undefined;
  try {
    text = readExactly(file.file);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...sourceOf(loading, file, "", {}), faults: [unreadable(file, error)] };
  }
  if (text === undefined) return undefined;
  if (file.format !== "frontmatter") return settingsSource(loading, file, text);
  // The YAML parser loads only for a file that needs it.
  const yaml = FRONTMATTER.exec(text)?.[0].replace(/^\uFEFF?---/, (start) =>
    " ".repeat(start.length),
  );
  if (!yaml || !/hooks["']?\s*:|\\[xuU]/.test(yaml)) return undefined;
  const parsed = (await import("./documents/frontmatter.ts")).parseFrontmatter(yaml);
  return withHandlers(loading, sourceOf(loading, file, text, parsed));
}

/** A file in JSON or TOML, as the agent would read this text. */
export function settingsSource(loading: Loading, file: SourceFile, text: string): Source {
  if (file.format === "json") return jsonSource(loading, file, parseJson(text));
  return withHandlers(loading, sourceOf(loading, file, text, parseToml(text)));
}

export function jsonSource(loading: Loading, file: SourceFile, document: JsonDocument): Source {
  const source = sourceOf(loading, file, document.text, document);
  if (document.error) return source;
  const notObject = document.root && typeFault(document.root, "The file", "object", "drops-file");
  source.faults = notObject ? [notObject] : loading.agent.loader.fileFaults(source, document);
  return withHandlers(loading, source);
}

function sourceOf(
  { agent }: Loading,
  file: SourceFile,
  text: string,
  { root, error }: { root?: Node | undefined; error?: SyntaxProblem | undefined },
): Source {
  const source: Source = { ...file, agent, text, root, handlers: [], faults: [] };
  if (error) {
    source.faults.push({
      rule: "syntax-error",
      offset: error.offset,
      message: `This is not valid ${LANGUAGES[file.format]}: ${error.message}`,
      fix: "Fix it here, or just before.",
      effect: "drops-file",
    });
  }
  return source;
}

function withHandlers({ agent: { loader }, others }: Loading, source: Source): Source {
  for (const hooks of loader.hooksIn?.(source) ?? [member(source.root, "hooks")]) {
    if (hooks) readHandlers(source, hooks, loader, others);
  }
  return source;
}

function unreadable({ format }: SourceFile, error: Unreadable): Fault {
  // The limit is hookkit's own, and Markdown in another encoding may hold no hooks at all.
  const certain = !(error instanceof TooLarge) && format !== "frontmatter";
  return {
    rule: "unreadable-file",
    offset: 0,
    message: `The file ${error.message}`,
    fix: "Make it a readable UTF-8 file within the limit.",
    effect: certain ? "drops-file" : "suspect",
  };
}

import { readExactly, TooLarge, Unreadable } from "../base/read-file.ts";
import { type JsonDocument, parseJson } from "../documents/json.ts";
import { member, type Node, type SyntaxFault } from "../documents/tree.ts";
import { jsonFaults, topLevelFaults } from "./file-faults.ts";
import { readHandlers } from "./handlers.ts";
import type { Site } from "./sites.ts";
import type { Fault, Source, SourceFile } from "./source.ts";

const FRONTMATTER = /^\uFEFF?---[ \t]*\r?\n[\s\S]*?\n(?=---)/;

/** Reads those of the files that exist, each once. */
export async function loadAll(files: SourceFile[]): Promise<Source[]> {
  const seen = new Set<string>();
  const distinct = files.filter(({ file }) => !seen.has(file) && seen.add(file));
  return (await Promise.all(distinct.map(loadSource))).filter((source) => source !== undefined);
}

/** Reads one source. Gives nothing if the file is not there, or is Markdown without hooks. */
async function loadSource(file: SourceFile): Promise<Source | undefined> {
  let text: string | undefined;
  try {
    text = readExactly(file.file);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...file, text: "", root: undefined, handlers: [], faults: [unreadable(file, error)] };
  }
  if (text === undefined) return undefined;
  if (file.format === "json") return jsonSource(file, parseJson(text));

  // The TOML and YAML parsers load only for a file that needs them.
  if (file.format === "toml") {
    if (!text.includes("hooks") && !text.includes("\\")) return sourceOf(file, text, {});
    return sourceOf(file, text, (await import("../documents/toml.ts")).parseToml(text));
  }
  const yaml = FRONTMATTER.exec(text)?.[0].replace(/^\uFEFF?---/, (start) =>
    " ".repeat(start.length),
  );
  if (!yaml || !/hooks["']?\s*:|\\[xuU]/.test(yaml)) return undefined;
  return sourceOf(file, text, (await import("../documents/frontmatter.ts")).parseFrontmatter(yaml));
}

const sourcesRead = new WeakMap<JsonDocument, Source>();

/** A site's settings as the agent would read this document. A plan asks again after each step. */
export function sourceAt({ agent, scope, settings }: Site, document: JsonDocument): Source {
  const file = { agent, origin: scope, file: settings, format: "json" } as const;
  const source = sourcesRead.get(document) ?? jsonSource(file, document);
  sourcesRead.set(document, source);
  return source;
}

function jsonSource(file: SourceFile, document: JsonDocument): Source {
  const faults = document.error ? [] : jsonFaults(file.agent, document);
  return sourceOf(file, document.text, document, faults);
}

function sourceOf(
  file: SourceFile,
  text: string,
  { root, error }: { root?: Node | undefined; error?: SyntaxFault | undefined },
  faults: Fault[] = [],
): Source {
  const source: Source = { ...file, text, root, handlers: [], faults };
  if (error) {
    const language = { json: "JSON", toml: "TOML", frontmatter: "YAML" }[file.format];
    faults.push({
      rule: "syntax-error",
      offset: error.offset,
      message: `This is not valid ${language}: ${error.message}`,
      fix: "Mend it here, or just before.",
      effect: "drops-file",
    });
  }
  if (!root) return source;
  source.faults = faults.concat(topLevelFaults(file, root));
  const hooks = member(root, "hooks");
  // A plugin's manifest may name files in place of hooks, and YAML reads a bare `hooks:` as null.
  const namesFiles = file.file.endsWith("plugin.json") && hooks?.kind !== "object";
  const isBare = file.format === "frontmatter" && hooks?.value === null;
  if (hooks && !namesFiles && !isBare) readHandlers(source, hooks);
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

import { createHash } from "node:crypto";
import { lstatSync, readlinkSync, type Stats } from "node:fs";
import { resolve } from "node:path";
import {
  attempt,
  type Environment,
  findGitTree,
  type GitTree,
  git,
  sha256,
  unquotedName,
} from "../../src/base/index.ts";

// Past this much reading, a file's size and time stand in for its content.
const MAX_BYTES = 64 * 2 ** 20;
const [PLAIN, EXECUTABLE, LINK, SUBMODULE] = ["100644", "100755", "120000", "160000"];

// Quoted, every name is ASCII, even one that is not UTF-8.
const LIST = "-c core.quotePath=true ls-files -v --stage --modified --others --exclude-standard";
const RECORD = /^(.) (?:(\d{6}) (\w+) \d\t)?(.+)$/gm;

/** A file that may differ from what the index has. */
interface Suspect {
  /** As git quotes it. */
  name: string;
  path: Buffer;
  stats: Stats;
  modeInIndex: string;
}

type Entry = [name: string, modeAndId: string];
type Ask = (args: string, input?: string) => string | undefined;

export function fingerprint(tree: GitTree, env: Environment): string | undefined {
  const files = contentsOf(tree, env);
  return files && sha256(files.join("\n"));
}

/**
 * What a work tree holds, ignored files aside. Changed files get the modes and ids that git would
 * give them, so staging or committing them makes no difference.
 */
export function contentsOf(tree: GitTree, env: Environment): Entry[] | undefined {
  const ask: Ask = (args, input) => git(tree.root, args.split(" "), env, input);
  const listing = ask(LIST);
  if (listing === undefined) return undefined;

  const entries = new Map<string, string>();
  const suspects = new Map<string, Suspect>();
  for (const [, tag, mode = PLAIN, id = "", listed = ""] of listing.matchAll(RECORD)) {
    // A name with a slash at its end is another repository.
    const name = listed.replace(/\/("?)$/, "$1");
    if (mode === SUBMODULE || name !== listed) {
      const inner = entries.get(name) ?? innerFingerprint(tree, name, env) ?? id;
      if (inner) entries.set(name, inner);
      continue;
    }
    entries.set(name, `${mode} ${id}`);
    // Any other tag is a change, or a file that git has been told not to look at.
    if (tag === "H") continue;
    const path = pathOf(tree, name);
    const stats = attempt(() => lstatSync(path, { throwIfNoEntry: false }));
    if (stats) suspects.set(name, { name, path, stats, modeInIndex: mode });
    // A sparse checkout leaves out the files that are tagged S.
    else if (tag?.toUpperCase() !== "S") entries.delete(name);
  }

  const changed = [...suspects.values()];
  for (const { name, stats } of changed) entries.set(name, `${stats.size} ${stats.mtimeMs}`);
  const staged = new Map([...entries, ...fileEntries(changed, ask), ...linkEntries(changed, ask)]);
  return [...staged]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, id]) => [name.startsWith('"') ? unquotedName(name).toString() : name, id]);
}

function innerFingerprint(outer: GitTree, name: string, env: Environment): string | undefined {
  const tree = findGitTree(resolve(pathOf(outer, name).toString()));
  // A worktree of the same repository is another session's.
  return tree && tree.commonDir !== outer.commonDir ? fingerprint(tree, env) : undefined;
}

function pathOf({ root }: GitTree, name: string): Buffer {
  return Buffer.concat([Buffer.from(`${root}/`), unquotedName(name)]);
}

/** Only git knows how it would convert line ends, and which hash the repository uses. */
function fileEntries(suspects: Suspect[], ask: Ask): Entry[] {
  let bytes = 0;
  const files = suspects.filter(({ stats }) => {
    const fits = stats.isFile() && bytes + stats.size <= MAX_BYTES;
    if (fits) bytes += stats.size;
    return fits;
  });
  if (files.length === 0) return [];
  const names = files.map(({ name }) => `${name}\n`).join("");
  const ids = ask("hash-object --stdin-paths", names)?.split("\n");
  if (!ids) return [];
  const modeOnDisk = ({ stats }: Suspect): string => (stats.mode & 0o100 ? EXECUTABLE : PLAIN);
  const ignoresModes =
    files.some((file) => modeOnDisk(file) !== file.modeInIndex) &&
    ask("config --bool core.fileMode") === "false\n";
  return files.map((file, at) => {
    const mode = ignoresModes ? file.modeInIndex : modeOnDisk(file);
    return [file.name, `${mode} ${ids[at]}`];
  });
}

/** hash-object would follow a link, so its id is worked out here. */
function linkEntries(suspects: Suspect[], ask: Ask): Entry[] {
  const links = suspects.filter(({ stats }) => stats.isSymbolicLink());
  if (links.length === 0) return [];
  const algorithm = ask("hash-object --stdin")?.trim().length === 64 ? "sha256" : "sha1";
  return links.map(({ name, path }) => {
    const target = readlinkSync(path, "buffer");
    const hash = createHash(algorithm).update(`blob ${target.length}\0`);
    return [name, `${LINK} ${hash.update(target).digest("hex")}`];
  });
}

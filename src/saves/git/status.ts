import { readFileSync } from "node:fs";
import { attempt } from "../../base/errors.ts";
import { onDisk } from "../../base/file-names.ts";
import { statsOf } from "../../base/files.ts";
import { linesOf, type Repository } from "./repository.ts";

// Asking git about its index costs a process. This tells from the file when there is nothing to ask.
// The layout is that of version 2 with SHA-1, from gitformat-index(5).

const HEADER_BYTES = 12;
const MODE_AT = 24;
const FLAGS_AT = 60;
const NAME_AT = 62;

const SUBMODULE = 0o160000;
const ASSUME_UNCHANGED = 0x8000;
/** All bits set means a name that is longer than they can say. */
const NAME_LENGTH = 0x0fff;

/** True only if no entry is a submodule or is marked. Skip-worktree needs a later version. */
export function isPlainIndex(index: Buffer): boolean {
  if (index.toString("latin1", 0, 8) !== "DIRC\0\0\0\x02") return false;
  let at = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left -= 1) {
    const flags = index.readUInt16BE(at + FLAGS_AT);
    const nameLength = flags & NAME_LENGTH;
    if (flags & ASSUME_UNCHANGED || nameLength === NAME_LENGTH) return false;
    if (index.readUInt32BE(at + MODE_AT) === SUBMODULE) return false;
    // One to eight zeros bring an entry to a multiple of eight bytes.
    at += (NAME_AT + nameLength + 8) & ~7;
  }
  // A split index keeps its other entries in a second file.
  return !index.includes("link", at);
}

/** A path that git does not simply have in a commit. */
export interface StatusEntry {
  path: string;
  state: "tracked" | "conflicted" | "untracked" | "ignored" | "submodule";
  /** What is on the disk is not in the index. */
  changed: boolean;
  /** What is in the index is not in the last commit. */
  staged?: { blob: string; mode: string } | undefined;
  /** git's own commands leave this file alone. */
  skipped?: boolean;
}

export interface Selection {
  cwd: string;
  pathspecs: readonly string[];
  /** git's own options that say how to read them. */
  options: readonly string[];
}

const STATUS =
  "-c status.relativePaths=false status --porcelain=v2 -z --no-renames --untracked-files=all --ignored=matching --ignore-submodules=all";
const SUBMODULE_MODE = "160000";

/** An ignored folder or another repository is one entry. Nothing if git fails. */
export function readStatus(
  repository: Repository,
  selection: Selection,
): StatusEntry[] | undefined {
  const { cwd, pathspecs, options } = selection;
  const ask = (args: string[]): string | undefined =>
    repository.names([...options, ...args, "--", ...pathspecs], { cwd });
  const status = ask([...withoutFilters(repository), ...STATUS.split(" ")]);
  if (status === undefined) return undefined;
  const entries = parseStatus(status, repository.root);

  if (hidesNothing(repository)) return entries;
  const index = ask(["ls-files", "-z", "-v", "--stage", "--full-name"]) ?? "";
  return [...entries, ...hiddenIn(index, repository)];
}

/** To compare a file with the index, git would run the repository's filter on it. */
function withoutFilters(repository: Repository): string[] {
  const keys = [...repository.config().keys()];
  return keys
    .filter((key) => /^filter\..*\.(?:clean|process|required)$/s.test(key))
    .flatMap((key) => {
      if (key.includes("=")) throw new Error(`git's setting ${key} cannot be switched off`);
      return ["-c", `${key}=`];
    });
}

function parseStatus(text: string, root: string): StatusEntry[] {
  const records = linesOf(text, "\0").map((record) => record.split(" "));
  const pathFrom = (fields: string[], at: number): string =>
    `${root}/${fields.slice(at).join(" ")}`.replace(/\/$/, "");
  // A file that was only renamed, or only made executable, has its content in the commit.
  const committed = new Set(records.map((fields) => fields[0] === "1" && fields[6]));

  return records.flatMap((fields): StatusEntry | [] => {
    const [type, letters = "", , , mode = "", , , blob = ""] = fields;
    if (type === "?" || type === "!") {
      const state = type === "?" ? "untracked" : "ignored";
      return { path: pathFrom(fields, 1), state, changed: true };
    }
    if (type === "u") return { path: pathFrom(fields, 10), state: "conflicted", changed: true };
    if (type !== "1" || mode === SUBMODULE_MODE) return [];
    const isStaged = /^[^.D]/.test(letters) && !committed.has(blob);
    return {
      path: pathFrom(fields, 8),
      state: "tracked",
      changed: /[^.D]$/.test(letters),
      staged: isStaged ? { blob, mode } : undefined,
    };
  });
}

function hidesNothing({ gitDir, config }: Repository): boolean {
  if (config().has("extensions.objectformat")) return false;
  return attempt(() => isPlainIndex(readFileSync(`${gitDir}/index`))) ?? false;
}

/** A submodule, or a file marked assume-unchanged or skip-worktree, in the output of ls-files. */
const HIDDEN = /(?:^|\0)(?:[a-zS] \d{6}|. 160000) [^\0]*/g;

/** What the status leaves out. */
function hiddenIn(index: string, repository: Repository): StatusEntry[] {
  const rows = (index.match(HIDDEN) ?? []).map((record) => {
    const [flag = "", mode, blob] = record.split(" ", 3);
    const path = `${repository.root}/${record.slice(record.indexOf("\t") + 1)}`;
    return { mode, blob, path, skipped: /s/i.test(flag) };
  });
  const submodules = rows.filter(({ mode }) => mode === SUBMODULE_MODE);
  const files = rows.filter(({ path }) => statsOf(path)?.isFile());
  const input = files.map(({ path }) => `${path}\n`).join("");
  const hash = ["hash-object", "--no-filters", "--stdin-paths"];
  const blobs = input ? linesOf(repository.ask(hash, { input: onDisk(input) })) : [];
  return [
    ...submodules.map(({ path }): StatusEntry => ({ path, state: "submodule", changed: false })),
    ...files
      .filter(({ blob }, at) => blob !== blobs[at])
      .map(
        ({ path, skipped }): StatusEntry => ({ path, state: "tracked", changed: true, skipped }),
      ),
  ];
}

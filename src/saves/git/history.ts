import { onDisk } from "../../base/file-names.ts";
import { linesOf, type Repository } from "./repository.ts";

export interface Stash {
  commit: string;
  message: string;
}

/** The object that a revision names, if git knows it. */
export function resolveRevision(repository: Repository, revision: string): string | undefined {
  if (revision.startsWith("-")) return undefined;
  return repository.ask(["rev-parse", "--verify", "--quiet", revision])?.trim();
}

/** Every ref but the stash, with the object that it points to. An alias of another is left out. */
export function readRefs(repository: Repository): Map<string, string> {
  const format = "--format=%(refname) %(objectname) %(symref)";
  const rows = linesOf(repository.ask(["for-each-ref", format])).map((line) => line.split(" "));
  const own = rows.filter(([name, , target]) => !target && name !== "refs/stash");
  return new Map(own.map(([name = "", object = ""]) => [name, object]));
}

/** Newest first. */
export function readStashes(repository: Repository): Stash[] {
  const log = ["log", "-g", "--no-show-signature", "--format=%H %gs", "refs/stash", "--"];
  return linesOf(repository.ask(log)).map((line) => {
    const [commit = "", message = ""] = line.split(/ (.*)/s);
    return { commit, message };
  });
}

/** As `rev-list` and `pack-objects` read it: all that leads to the tips, but not to the kept. */
export function revisionRange(tips: readonly string[], kept: readonly string[]): string {
  return [...tips, ...kept.map((commit) => `^${commit}`), ""].join("\n");
}

/** Whether the repository has no stash, and no commit that its remotes lack. */
export function isPushed(repository: Repository): boolean {
  const lacking = (range: string): string | undefined =>
    repository.ask(`rev-list -1 ${range} --remotes`.split(" "));
  // A clone also gets the remote's tags, which may lie on none of its branches.
  return lacking("--branches --not") === "" && lacking("--all --not --tags") === "";
}

/** Whether a branch or a stash has commits that the remotes lack. A detached HEAD does not count. */
export function hasUnpushedBranch(repository: Repository): boolean {
  const ahead = repository.ask(
    "rev-list -1 --branches --glob=refs/stas[h] --not --remotes".split(" "),
  );
  return Boolean(ahead);
}

/** The content of each blob that these revisions name, such as `HEAD:a.js`. Nothing where there is none. */
export function readBlobs(repository: Repository, revisions: string[]): (Buffer | undefined)[] {
  const input = revisions
    .map((revision) => `${revision.includes("\n") ? "" : revision}\n`)
    .join("");
  const printed = repository.bytes(["cat-file", "--batch"], { input: onDisk(input) });
  let at = 0;
  return revisions.map(() => {
    const start = (printed?.indexOf("\n", at) ?? 0) + 1;
    const [, type, size] =
      /^[\da-f]+ (\w+) (\d+)\n$/.exec(printed?.toString("latin1", at, start) ?? "") ?? [];
    at = size === undefined ? start : start + Number(size) + 1;
    return type === "blob" ? printed?.subarray(start, at - 1) : undefined;
  });
}

/** The commits that lead to the tips and to none of the kept. */
export function commitsBetween(
  repository: Repository,
  tips: string[],
  kept: string[],
): Set<string> {
  if (tips.every((tip) => kept.includes(tip))) return new Set();
  const listed = repository.ask(["rev-list", "--stdin"], { input: revisionRange(tips, kept) });
  if (listed === undefined) throw new Error(`git cannot read the history in ${repository.root}`);
  return new Set(linesOf(listed));
}

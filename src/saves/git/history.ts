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

/** How many commits lead to the tips and to none of the kept. */
export function countCommits(repository: Repository, tips: string[], kept: string[]): number {
  if (tips.every((tip) => kept.includes(tip))) return 0;
  const input = revisionRange(tips, kept);
  const count = repository.ask(["rev-list", "--count", "--stdin"], { input });
  if (count === undefined) throw new Error(`git cannot read the history in ${repository.root}`);
  return Number(count);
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

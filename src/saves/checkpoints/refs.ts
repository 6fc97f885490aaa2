import type { Stats } from "node:fs";
import { realDisk, statsOf } from "../../base/files.ts";
import { currentBranch } from "../../base/git-tree.ts";
import { sha256 } from "../../base/sha256.ts";
import type { Stash } from "../git/history.ts";
import {
  readBlobs,
  readRefs,
  readStashes,
  resolveRevision,
  revisionRange,
} from "../git/history.ts";
import type { Repository } from "../git/repository.ts";
import { linesOf } from "../git/repository.ts";
import type { Item } from "../make-save.ts";
import { contentAt, keeperOf } from "./words.ts";

// The ids of a repository's branches and stashes, and which of them a call has left on no ref.

/** How many of a dropped commit's files are looked for elsewhere. */
const MAX_COMPARED = 50;

export interface Refs {
  /** Of git's own files. While it is the same, git need not be asked. */
  stamp: string;
  /** Nothing before the first commit. */
  head: string | undefined;
  /** By short name. A detached HEAD is `HEAD`. */
  branches: [name: string, commit: string][];
  stashes: Stash[];
}

export function currentRefs(repository: Repository, earlier: Refs | undefined): Refs {
  const stamp = refsStamp(repository);
  if (earlier?.stamp === stamp) return earlier;
  const refs = readRefs(repository);
  const branch = currentBranch(repository);
  const head =
    branch === undefined ? resolveRevision(repository, "HEAD") : refs.get(`refs/heads/${branch}`);
  const branches = [...refs].flatMap(([ref, commit]): Refs["branches"] =>
    ref.startsWith("refs/heads/") ? [[ref.slice("refs/heads/".length), commit]] : [],
  );
  if (branch === undefined && head) branches.push(["HEAD", head]);
  return { stamp, head, branches, stashes: readStashes(repository) };
}

function refsStamp({ gitDir, commonDir }: Repository): string {
  const paths = ["packed-refs", "reftable/tables.list", "logs/refs/stash"].map(
    (name) => `${commonDir}/${name}`,
  );
  // git changes a ref by a rename, which changes the folder that holds it.
  const folders = [`${commonDir}/refs/heads`];
  for (const folder of folders) {
    for (const { name, isFolder } of realDisk.list(folder))
      if (isFolder) folders.push(`${folder}/${name}`);
  }
  const stamps = [`${gitDir}/HEAD`, `${gitDir}/reftable/tables.list`, ...paths, ...folders].map(
    (path) => stampOf(statsOf(path)),
  );
  return sha256(stamps.join()).slice(0, 16);
}

/** A file's time moves in steps, so a stamp from the current step equals no other. */
export function stampOf(stats: Stats | undefined): string {
  if (!stats) return "";
  const isRacy = Math.abs(Date.now() - stats.ctimeMs) < (stats.ctimeMs % 1000 === 0 ? 2000 : 20);
  return isRacy ? String(Math.random()) : `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
}

export function tipsOf({ branches, stashes }: Refs): string[] {
  return [...branches.map(([, commit]) => commit), ...stashes.map(({ commit }) => commit)];
}

/** The commits and stashes that are there now, and were not before. */
export function newTips(before: Refs | undefined, after: Refs): string[] {
  const old = new Set(before && tipsOf(before));
  return tipsOf(after).filter((tip) => !old.has(tip));
}

/** The branches and stashes whose work is now on no ref, and nowhere else. */
export function lostRefs(repository: Repository, before: Refs, after: Refs): Item[] {
  // One whose objects are gone already cannot be saved.
  const gone = new Set(newTips(after, before));
  if (gone.size === 0) return [];
  const kept = [...readRefs(repository).values(), ...tipsOf(after)];
  const listed = repository.ask(["rev-list", "--ignore-missing", "--stdin"], {
    input: revisionRange([...gone], kept),
  });
  const dropped = new Set(linesOf(listed));
  const made = newTips(before, after);
  const isLost = (commit: string): boolean =>
    dropped.has(commit) &&
    !isRewritten(repository, commit, kept, made, tipsOf(before)) &&
    isElsewhere(repository, commit, kept, made) === false;

  const remaining = new Set(after.branches.map(([name]) => name));
  return [
    ...before.branches
      .filter(([, commit]) => isLost(commit))
      .map(([name, commit]): Item => {
        const kind = remaining.has(name) || name === "HEAD" ? "commits" : "branch";
        return { kind, name, commit, repository, kept };
      }),
    ...before.stashes
      .filter(({ commit }) => isLost(commit))
      .map(
        ({ commit, message: name }): Item => ({ kind: "stash", name, commit, repository, kept }),
      ),
  ];
}

/** An amend or a rebase makes new commits with the same dates and subjects. */
function isRewritten(
  repository: Repository,
  commit: string,
  kept: string[],
  made: string[],
  old: string[],
): boolean {
  const describe = (tips: string[], beyond: string[]): string[] =>
    linesOf(
      repository.ask(["log", "--no-show-signature", "--format=%at %s", "--stdin"], {
        input: revisionRange(tips, beyond),
      }),
    );
  const fresh = new Set(made.length > 0 ? describe(made, old) : []);
  return fresh.size > 0 && describe([commit], kept).every((line) => fresh.has(line));
}

/**
 * As after a squash, a soft reset or a popped stash: its changes are on the disk, or in another commit.
 * Nothing if it adds no content to look for.
 */
export function isElsewhere(
  repository: Repository,
  commit: string,
  kept: string[],
  made: string[],
): boolean | undefined {
  const range = repository.ask(["rev-list", "--boundary", "--stdin"], {
    input: revisionRange([commit], kept),
  });
  const base = /^-(\w+)/m.exec(range ?? "")?.[1];
  const namesIn = (args: string[]): string[] =>
    linesOf(repository.names(args), "\0").slice(0, MAX_COMPARED);
  const changed = base ? ["diff-tree", "--diff-filter=AM", base] : ["ls-tree"];
  const files = [
    ...namesIn([
      ...changed.slice(0, 1),
      "-r",
      "-z",
      "--name-only",
      ...changed.slice(1),
      commit,
    ]).map((name) => [commit, name]),
    // A stash keeps its untracked files in a third parent.
    ...namesIn(["ls-tree", "-r", "-z", "--name-only", `${commit}^3`]).map((name) => [
      `${commit}^3`,
      name,
    ]),
  ];
  if (files.length === 0) return undefined;
  return files.every(([from, name]) => {
    const places = [from, base ?? "", "HEAD", ...made.slice(0, 5)];
    const [old, original, ...others] = readBlobs(
      repository,
      places.map((at) => (at ? `${at}:${name}` : "")),
    );
    const path = `${repository.root}/${name}`;
    if (!old) return true;
    const keeps = keeperOf(old, original, path);
    return [contentAt(path), ...others].some((content) => keeps(content));
  });
}

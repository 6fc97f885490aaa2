import { basename, dirname, join, resolve } from "node:path";
import { kindOf, readIfAble, upToCeiling } from "./files.ts";
import { git } from "./git.ts";

/** A git work tree, found on the disk alone: starting git would cost more than most hooks do. */
export interface GitTree {
  root: string;
  gitDir: string;
  /** The folder that all worktrees of the repository share. */
  commonDir: string;
  /** For a linked worktree, the checkout that it was made from. */
  main: string | undefined;
}

export function findGitTree(from: string): GitTree | undefined {
  const root = upToCeiling(from).find((folder) => kindOf(join(folder, ".git")));
  if (root === undefined) return undefined;
  const dotGit = join(root, ".git");
  const pointer = kindOf(dotGit) === "file" ? readIfAble(dotGit) : undefined;
  const gitDir = pointer ? resolve(root, pointer.replace(/^gitdir:/, "").trim()) : dotGit;
  const common = pointer && readIfAble(join(gitDir, "commondir"))?.trim();
  if (!common) return { root, gitDir, commonDir: gitDir, main: undefined };
  const commonDir = resolve(gitDir, common);
  const main = basename(commonDir).startsWith(".") ? dirname(commonDir) : commonDir;
  return { root, gitDir, commonDir, main };
}

export function currentBranch({ root, gitDir }: GitTree): string | undefined {
  const head = readIfAble(join(gitDir, "HEAD"))?.replace(/^ref: /, "");
  // A repository that keeps its refs in a reftable has only a stand-in there.
  const ref = head?.startsWith("refs/heads/.invalid") ? git(root, ["symbolic-ref", "HEAD"]) : head;
  return /^refs\/heads\/(.+)/.exec(ref ?? "")?.[1];
}

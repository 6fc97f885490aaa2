import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { kindOf, statsOf } from "../base/files.ts";
import { findGitTree, type GitTree } from "../base/git-tree.ts";
import { excerpt } from "../base/text.ts";
import { commitsBetween, readRefs, readStashes, resolveRevision } from "./git/history.ts";
import { linesOf, openRepository, type Repository } from "./git/repository.ts";
import { readStatus } from "./git/status.ts";
import type { RestoreStep, Restoring } from "./restore-file.ts";
import { fileStep, relocated } from "./restore-file.ts";
import type { Save, SavedCommits, SavedItem, SavedStaged } from "./store.ts";

// Only `hookkit undo` uses this, so no hook holds code that changes a repository.

const GIT_TIMEOUT_MS = 120_000;

export function stepFor(item: SavedItem, save: Save, how: Restoring): RestoreStep {
  const { env } = how;
  const copy = join(save.folder, item.copy);
  if (!statsOf(copy)) return { status: "blocked", reason: "its copy is gone" };
  if (item.kind === "file") return fileStep(item, save, how);
  const now = (path: string): string => relocated(path, save, how) ?? path;

  const opener = { env, timeLeft: () => GIT_TIMEOUT_MS };
  const tree = item.kind === "staged" ? checkoutAt(now(item.root)) : treeOf(now(item.gitDir));
  if (!tree) return { status: "blocked", reason: "its repository is gone" };
  const repository = openRepository(tree, opener);
  if (item.kind === "staged")
    return stagedStep({ ...item, path: now(item.path) }, copy, repository);
  return item.kind === "stash"
    ? stashStep(item, copy, repository)
    : refStep(item, copy, repository, save.id);
}

function checkoutAt(root: string): GitTree | undefined {
  return kindOf(join(root, ".git")) && findGitTree(root);
}

/** Refs need no work tree, and the one that the command ran in may be gone. */
function treeOf(gitDir: string): GitTree | undefined {
  if (!kindOf(join(gitDir, "objects"))) return undefined;
  return { root: dirname(gitDir), gitDir, commonDir: gitDir, main: undefined };
}

function stagedStep(
  { path, blob, mode }: SavedStaged,
  copy: string,
  repository: Repository,
): RestoreStep {
  const name = path.slice(repository.root.length + 1);
  if (resolveRevision(repository, `:0:${name}`) === blob) return { status: "in-place" };
  const selection = { cwd: repository.root, pathspecs: [name], options: ["--literal-pathspecs"] };
  const staged = readStatus(repository, selection)?.find((entry) => entry.staged)?.staged;
  return {
    status: staged ? "different" : "missing",
    replaces: staged && { kind: "staged", path, ...staged, repository },
    apply() {
      must(repository, ["hash-object", "-w", "--no-filters", "--stdin"], readFileSync(copy));
      must(repository, ["update-index", "--add", "--cacheinfo", mode, blob, name]);
    },
  };
}

function stashStep(
  { commit, name }: SavedCommits,
  copy: string,
  repository: Repository,
): RestoreStep {
  const isListed = readStashes(repository).some((stash) => stash.commit === commit);
  if (isListed) return { status: "in-place" };
  return {
    status: "missing",
    apply() {
      unpack(copy, commit, repository);
      must(repository, ["update-ref", "--create-reflog", "-m", name, "refs/stash", commit]);
    },
  };
}

/** No ref is ever moved. Commits whose own name is taken get a new branch. */
function refStep(
  item: SavedCommits,
  copy: string,
  repository: Repository,
  id: string,
): RestoreStep {
  const { kind, name, commit } = item;
  const refs = readRefs(repository);
  const space = kind === "tag" ? "refs/tags/" : "refs/heads/";
  const isReachable =
    attempt(() => commitsBetween(repository, [commit], [...refs.values()]).size) === 0;
  const isFree = ![...refs.keys()].some((ref) => clashes(ref, space + name));
  const wantsName = kind !== "commits" && isFree;
  const isCheckedOut = name === "HEAD" && resolveRevision(repository, "HEAD") === commit;
  if ((isReachable || isCheckedOut) && !wantsName) return { status: "in-place" };

  const as = isFree && name !== "HEAD" ? name : `${name.replaceAll("/", "-")}-saved-${id}`;
  return {
    status: "missing",
    as,
    apply() {
      unpack(copy, commit, repository);
      must(repository, ["update-ref", "-m", `hookkit undo ${id}`, space + as, commit, ""]);
      const missing = missingInLfs(repository, commit);
      if (missing.length > 0)
        throw new Error(
          `it is back as ${as}, but Git LFS no longer has ${excerpt(missing.join(", "), 300)} here`,
        );
    },
  };
}

/** The files that a commit adds whose content Git LFS has pruned. */
function missingInLfs(repository: Repository, commit: string): string[] {
  const store = `${repository.commonDir}/lfs/objects`;
  if (!kindOf(dirname(store))) return [];
  const pointersIn = (revision: string): string[] =>
    linesOf(
      repository.ask(["grep", "--no-textconv", "-I", "-E", "^oid sha256:[0-9a-f]{64}$", revision]),
    ).map((line) => line.slice(revision.length + 1));
  const current = new Set(pointersIn("HEAD"));
  return pointersIn(commit).flatMap((line) => {
    const [name = "", id = ""] = line.split(":oid sha256:");
    return current.has(line) || kindOf(`${store}/${id.slice(0, 2)}/${id.slice(2, 4)}/${id}`)
      ? []
      : name;
  });
}

/** git cannot have both `a` and `a/b`. */
function clashes(one: string, other: string): boolean {
  return `${one}/`.startsWith(`${other}/`) || `${other}/`.startsWith(`${one}/`);
}

function unpack(pack: string, commit: string, repository: Repository): void {
  must(repository, ["unpack-objects", "-q"], readFileSync(pack));
  // A ref to a broken history would make git's own commands fail.
  if (
    repository.ask(["rev-list", "--objects", "--quiet", commit, "--not", "--all"]) === undefined
  ) {
    throw new Error(
      "the commits that it builds on are gone; restore the save that holds them first",
    );
  }
}

function must(repository: Repository, args: string[], input: string | Buffer = ""): void {
  if (repository.ask(args, { input }) === undefined) throw new Error(`git ${args[0]} failed`);
}

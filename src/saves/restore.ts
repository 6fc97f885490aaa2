import { mkdirSync, readFileSync, readlinkSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { onDisk } from "../base/file-names.ts";
import { kindOf, statsOf, upward } from "../base/files.ts";
import { findGitTree, type GitTree } from "../base/git-tree.ts";
import type { Environment } from "../base/programs.ts";
import { countCommits, readRefs, readStashes, resolveRevision } from "./git/history.ts";
import { openRepository, type Repository } from "./git/repository.ts";
import { readStatus } from "./git/status.ts";
import { copyAsItIs, type Item } from "./make-save.ts";
import type { Save, SavedCommits, SavedFile, SavedItem, SavedStaged } from "./store.ts";

// Only `hookkit undo` uses this, so no hook holds code that changes a repository.

const GIT_TIMEOUT_MS = 120_000;

/** What bringing one item back takes. */
export type RestoreStep =
  | { status: "in-place" }
  | { status: "blocked"; reason: string }
  | {
      status: "missing" | "different";
      /** The ref that it will be on. */
      as?: string;
      /** What it will overwrite. */
      replaces?: Item | undefined;
      apply(): void;
    };

export function stepFor(item: SavedItem, save: Save, env: Environment): RestoreStep {
  const copy = join(save.folder, item.copy);
  if (!statsOf(copy)) return { status: "blocked", reason: "its copy is gone" };
  if (item.kind === "file") return fileStep(item, copy);

  const opener = { env, timeLeft: () => GIT_TIMEOUT_MS };
  const tree = item.kind === "staged" ? checkoutAt(item.root) : treeOf(item.gitDir);
  if (!tree) return { status: "blocked", reason: "its repository is gone" };
  const repository = openRepository(tree, opener);
  if (item.kind === "staged") return stagedStep(item, copy, repository);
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

function fileStep({ path, onlyIfGone }: SavedFile, copy: string): RestoreStep {
  const present = statsOf(path);
  if (present && (onlyIfGone || isSameFile(path, copy))) return { status: "in-place" };
  if (present && !present.isFile() && !present.isSymbolicLink()) {
    return { status: "blocked", reason: "a folder or a device is in its place" };
  }
  const obstacle = upward(dirname(path)).find((folder) => kindOf(folder) === "file");
  if (obstacle) return { status: "blocked", reason: `${obstacle} is a file` };

  const apply = (): void => {
    // A rename replaces a link instead of writing through it, and never leaves half a file.
    const draft = join(dirname(path), `.hookkit-${process.pid}`);
    mkdirSync(onDisk(dirname(path)), { recursive: true });
    try {
      copyAsItIs(copy, draft);
      renameSync(onDisk(draft), onDisk(path));
    } finally {
      rmSync(onDisk(draft), { force: true });
    }
  };
  return present
    ? { status: "different", replaces: { kind: "file", path }, apply }
    : { status: "missing", apply };
}

function isSameFile(path: string, copy: string): boolean {
  const [now, then] = [statsOf(path), statsOf(copy)];
  if (now?.mode !== then?.mode || now?.size !== then?.size) return false;
  if (now?.isSymbolicLink()) return readlinkSync(path) === readlinkSync(copy);
  return attempt(() => readFileSync(onDisk(path)).equals(readFileSync(onDisk(copy)))) ?? false;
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
  const isReachable = attempt(() => countCommits(repository, [commit], [...refs.values()])) === 0;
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
    },
  };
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

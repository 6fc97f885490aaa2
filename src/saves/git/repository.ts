import { spawnSync } from "node:child_process";
import { errorCode } from "../../base/errors.ts";
import { decodeNames } from "../../base/file-names.ts";
import { NO_SIDE_EFFECTS } from "../../base/git.ts";
import { findGitTree, type GitTree } from "../../base/git-tree.ts";
import type { Environment } from "../../base/programs.ts";
import { resolvePath } from "../../base/real-path.ts";
import { excerpt } from "../../base/text.ts";

/** The most that one save holds, and so the most that git is asked for. */
export const MAX_BYTES = 100 * 2 ** 20;

export class TooMuch extends Error {}

interface GitOptions {
  cwd?: string;
  input?: string | Buffer;
}

/** A work tree and its git data. Paths are resolved, with forward slashes. */
export interface Repository extends GitTree {
  /** What git prints, or nothing if it fails. Throws if it does not answer in time. */
  ask(args: string[], how?: GitOptions): string | undefined;
  /** The same for output that holds the names of files. */
  names(args: string[], how?: GitOptions): string | undefined;
  bytes(args: string[], how?: GitOptions): Buffer | undefined;
  /** Every value of each setting. */
  config(): Map<string, string[]>;
}

export interface Opener {
  env: Environment;
  timeLeft(): number;
}

// A partial clone would fetch the objects that it lacks. Older gits know only the second switch.
const NO_FETCH = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
/** So that git's own timeout comes before the hook's, and gives the better reason. */
const MARGIN_MS = 200;

/** Gives the repository that a folder is in. Each is opened once. */
export function repositoryFinder(opener: Opener): (folder: string) => Repository | undefined {
  const known = new Map<string, Repository | undefined>();
  return (folder) => {
    if (known.has(folder)) return known.get(folder);
    const tree = findGitTree(folder);
    const repository = tree && (known.get(tree.root) ?? openRepository(tree, opener));
    if (tree) known.set(tree.root, repository);
    known.set(folder, repository);
    return repository;
  };
}

export function openRepository(tree: GitTree, opener: Opener): Repository {
  const root = resolvePath(tree.root, true);
  const gitDir = resolvePath(tree.gitDir, true);
  const location = [`--git-dir=${gitDir}`, `--work-tree=${root}`];
  const bytes: Repository["bytes"] = (args, { cwd = root, input = "" } = {}) =>
    runGit([...NO_SIDE_EFFECTS, ...location, ...args], { cwd, input }, opener);
  const ask: Repository["ask"] = (args, how) => bytes(args, how)?.toString();
  const names: Repository["ask"] = (args, how) => {
    const printed = bytes(args, how);
    return printed && decodeNames(printed);
  };

  let settings: Map<string, string[]> | undefined;
  const config = (): Map<string, string[]> => {
    settings ??= parseConfig(ask(["config", "-z", "--list"]) ?? "");
    return settings;
  };
  const commonDir = resolvePath(tree.commonDir, true);
  return { root, gitDir, commonDir, main: tree.main, ask, names, bytes, config };
}

function runGit(args: string[], how: Required<GitOptions>, opener: Opener): Buffer | undefined {
  const { status, stdout, error } = spawnSync("git", args, {
    ...how,
    env: { ...opener.env, ...NO_FETCH, LC_ALL: "C" },
    timeout: Math.max(1, Math.round(opener.timeLeft() - MARGIN_MS)),
    killSignal: "SIGKILL",
    maxBuffer: MAX_BYTES,
    stdio: ["pipe", "pipe", "ignore"],
    windowsHide: true,
  });
  if (errorCode(error) === "ETIMEDOUT") throw new Error("git did not answer in time");
  if (errorCode(error) === "ENOBUFS") throw new TooMuch("over 100 MB");
  return status === 0 ? stdout : undefined;
}

function parseConfig(text: string): Map<string, string[]> {
  const settings = new Map<string, string[]>();
  for (const record of text.split("\0")) {
    const [key = "", value = "true"] = record.split(/\n(.*)/s);
    settings.set(key, [...(settings.get(key) ?? []), value]);
  }
  return settings;
}

export function linesOf(text: string | undefined, separator = "\n"): string[] {
  return (text ?? "").split(separator).filter(Boolean);
}

/** git's own words, for a repository in which it fails at everything. */
export function whyGitFails({ root }: Repository, { env }: Opener): string {
  const { stderr, error } = spawnSync("git", [...NO_SIDE_EFFECTS, "rev-parse", "--git-dir"], {
    cwd: root,
    env,
    encoding: "utf8",
    timeout: 2000,
  });
  const cause = error ? "it cannot be started" : excerpt(stderr.trim().split("\n")[0] ?? "", 200);
  return `git cannot read the repository in ${root}${cause && `: ${cause}`}`;
}

import {
  bestGuess,
  findGitTree,
  isKnown,
  isSamePath,
  locate,
  realDisk,
  resolvePath,
} from "../../src/base/index.ts";
import { type Change, parseArgs, type Run, readGit } from "../../src/shell/index.ts";
import type { Protection } from "./protection.ts";
import { ENV_FILE, GIT_DATA, isEnvFile, isTemplate, LOCK_FILE, type PathRule } from "./rules.ts";

// Changes to a protected path that lose nothing.

type Exception = (change: Change, path: string, protection: Protection) => boolean;

// What a killed git leaves behind, and tells people to delete.
const STALE_LOCK = /\/\.git\/(?:worktrees\/[^/]+\/)?index\.lock$/;
const PRIVATE_IGNORE_LIST = /\/\.git\/(?:(?:worktrees|modules)\/.+\/)?info\/exclude$/;

const isNewCopy: Exception = ({ copyOf = "" }, path, { lookup, moved }) => {
  if (lookup(path) !== false) return false;
  return (
    isTemplate(copyOf) || (isEnvFile(bestGuess(copyOf)) && isKnown(path) && !moved.has(copyOf))
  );
};

const deletesStaleLock: Exception = ({ action }, path) =>
  action === "delete" && STALE_LOCK.test(path);

const editsIgnoreList: Exception = ({ action }, path) =>
  action === "write" && PRIVATE_IGNORE_LIST.test(path);

/** `find . -type d -empty -delete` meets a few in .git. */
const deletesEmptyFolder: Exception = ({ action, reach }, path) =>
  action === "delete" &&
  reach === "some" &&
  realDisk.kind(path) === "folder" &&
  realDisk.list(path).length === 0;

const isInGeneratedFolder: Exception = (_change, path, { generated }) => generated.holds(path);

/** `git show main:yarn.lock > yarn.lock` does what `git restore` does. */
const restoresFromGit: Exception = ({ run, append }, path, { lookup }) => {
  if (!run || append) return false;
  const [writer, ...others] = run.name === "tee" ? (run.input.pipe?.writers ?? []) : [];
  const shown =
    writer && others.length === 0
      ? fileShownBy(writer)
      : run.output.to === "file" && fileShownBy(run);
  return typeof shown === "string" && isSamePath(resolvePath(shown, true, lookup), path);
};

/** The file whose committed or staged content is all that a run prints. */
function fileShownBy(run: Run): string | undefined {
  const line = readGit(run);
  if (!line || !["show", "cat-file"].includes(line.subcommand)) return undefined;
  const [object = "", ...more] = parseArgs(line.args).operands.filter((word) => word !== "blob");
  const [, file] = /^(?::\d|[^:]*):(.+)$/s.exec(object) ?? [];
  if (!file || more.length > 0 || line.args.some((word) => /^-[est]$/.test(word))) return undefined;
  const start = /^\.\.?\//.test(file) ? line.folder : findGitTree(line.folder)?.root;
  return start && locate(start, file);
}

const EXCEPTIONS = new Map<PathRule, Exception[]>([
  [ENV_FILE, [isNewCopy]],
  [GIT_DATA, [deletesStaleLock, editsIgnoreList, deletesEmptyFolder]],
  [LOCK_FILE, [restoresFromGit, isInGeneratedFolder]],
]);

export function isExcused(
  rule: PathRule,
  change: Change,
  path: string,
  protection: Protection,
): boolean {
  return EXCEPTIONS.get(rule)?.some((holds) => holds(change, path, protection)) ?? false;
}

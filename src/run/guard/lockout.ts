import { join } from "node:path";
import { AGENTS } from "../../agents/index.ts";
import { isInside, readIfAble } from "../../base/files.ts";
import { git } from "../../base/git.ts";
import { findGitTree } from "../../base/git-tree.ts";
import { baseName, forwardSlashes, locate } from "../../base/paths.ts";
import { realPath } from "../../base/real-path.ts";
import { type GitLine, has, parseArgs, readGit } from "../../shell/index.ts";
import { quoted } from "../calls.ts";
import type { Context } from "../context.ts";
import type { Objection } from "../recipe.ts";

// Git commands that would take a guard's files away and leave its entry, after which every call fails.

/** The install that is running. Its paths are from hookkit's folder. */
interface Install {
  folder: string;
  /** The settings files with entries that name it. */
  settings: string[];
  /** What git prints in that folder. */
  ask(...args: string[]): string | undefined;
}

interface RiskyCommand {
  locksOut(line: GitLine, install: Install): boolean;
  instead: string;
}

/** Without one of these, no entry can start. */
const NEEDED = ["run", "start", "runtime"];

const COMMIT_FIRST = "Commit the hooks' folder first, or name the paths that you mean.";

const DANGERS = new Map<string, RiskyCommand>([
  ["stash", { locksOut: stashLocksOut, instead: COMMIT_FIRST }],
  ["clean", { locksOut: cleanLocksOut, instead: COMMIT_FIRST }],
  [
    "worktree",
    { locksOut: removesOwnWorktree, instead: "Ask the user to remove it after this session." },
  ],
]);

export function lockoutIn(
  context: Pick<Context, "analysis" | "folder" | "env">,
): Objection | undefined {
  for (const run of context.analysis.runs) {
    const line = readGit(run);
    const danger = line && DANGERS.get(line.subcommand);
    if (!line || !danger?.locksOut(line, installOf(context))) continue;
    const deny = `${quoted(run.source)} would take away the scripts that this session's hooks run.`;
    return { deny, instead: danger.instead };
  }
  return undefined;
}

function installOf(context: Pick<Context, "folder" | "env">): Install {
  const folder = realPath(context.folder);
  const settings = AGENTS.flatMap(({ watch }) => watch.inProject)
    .map((file) => `../../${file}`)
    .filter((file) => readIfAble(join(folder, file))?.includes(`${baseName(folder)}/run`));
  return { folder, settings, ask: (...args) => git(folder, args, context.env) };
}

/** Whether the command works in the install's tree, on paths that hold its folder. */
function reaches({ folder }: Install, line: GitLine, paths: string[]): boolean {
  const isSameTree = findGitTree(realPath(line.folder))?.root === findGitTree(folder)?.root;
  return isSameTree && paths.some((path) => isInside(folder, realPath(locate(line.folder, path))));
}

function anyUntracked({ ask }: Install, paths: string[], ignoredToo: boolean): boolean {
  const skipIgnored = ignoredToo ? [] : ["--exclude-standard"];
  return Boolean(ask("ls-files", "--others", ...skipIgnored, "--", ...paths));
}

function cleanLocksOut(line: GitLine, install: Install): boolean {
  const args = parseArgs(line.args, { valued: "-e --exclude" });
  const paths = args.operands.length > 0 ? args.operands : has(args, "-d") ? ["."] : [];
  const mayTakeAll = has(args, "-f --force") && !has(args, "-n --dry-run -e --exclude");
  if (!mayTakeAll || !reaches(install, line, paths)) return false;

  const takes = (...files: string[]): boolean =>
    has(args, "-X")
      ? anyUntracked(install, files, true) && !anyUntracked(install, files, false)
      : anyUntracked(install, files, has(args, "-x"));
  return takes(...NEEDED) && install.settings.some((file) => !takes(file));
}

function stashLocksOut(line: GitLine, install: Install): boolean {
  const args = parseArgs(line.args, { valued: "-m --message" });
  const [first = "push", ...rest] = args.operands;
  const named = first === "push" ? rest : line.args.includes("--") ? args.operands : [];
  const wholeTree = findGitTree(install.folder)?.root ?? ".";
  if (!has(args, "-u --include-untracked -a --all") || first === "show") return false;
  if (!reaches(install, line, named.length > 0 ? named : [wholeTree])) return false;

  const { settings, ask } = install;
  const takes = (file: string): boolean => anyUntracked(install, [file], has(args, "-a --all"));
  const committed = (file: string): string | undefined => ask("cat-file", "blob", `HEAD:./${file}`);
  const keepsEntry = (file: string): boolean =>
    committed(file)?.includes(`${baseName(install.folder)}/run`) ?? !takes(file);
  return NEEDED.some(takes) && settings.some(keepsEntry);
}

function removesOwnWorktree(line: GitLine, { folder }: Install): boolean {
  const [verb, target] = parseArgs(line.args).operands;
  const tree = findGitTree(folder);
  if ((verb !== "remove" && verb !== "move") || !target || !tree?.main) return false;
  // git also takes the last parts of a worktree's path as its name.
  return (
    realPath(locate(line.folder, target)) === tree.root ||
    forwardSlashes(tree.root).endsWith(`/${target}`)
  );
}

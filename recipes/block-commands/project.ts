import { join, resolve } from "node:path";
import {
  currentBranch,
  findGitTree,
  git,
  isInside,
  kindOf,
  realPath,
  upward,
} from "../../src/base/index.ts";
import { byName, readGit } from "../../src/shell/index.ts";
import type { Command } from "./parse/commands.ts";
import { flagValues, hasFlag, operandsOf } from "./parse/words.ts";

export function movesHooks({ run }: Command): boolean {
  return readGit(run)?.config.has("core.hookspath") ?? false;
}

/** Nothing for a folder that is elsewhere, unknown, or that the line has yet to make. */
function folderOf({ run, isRemote }: Command): string | undefined {
  const folder = readGit(run)?.folder ?? run.cwd;
  return !isRemote && kindOf(folder) ? resolve(folder) : undefined;
}

export function changesDefaultBranch(command: Command, all: Command[]): boolean {
  const folder = folderOf(command);
  const tree = folder && findGitTree(folder);
  if (!tree) return false;
  let [branch, previous] = [currentBranch(tree), undefined as string | undefined];
  for (const earlier of all.slice(0, all.indexOf(command))) {
    const there = folderOf(earlier);
    const next = there && findGitTree(there)?.root === tree.root && switchesTo(earlier, there);
    if (!next) continue;
    previous ??= git(folder, ["rev-parse", "--abbrev-ref", "@{-1}"])?.trim();
    [branch, previous] = [next === "-" ? previous : next, branch];
  }
  const remoteHead = git(folder, ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"]);
  const defaults = remoteHead ? [remoteHead.trim().replace("origin/", "")] : ["main", "master"];
  return targetsOf(command).some(
    (name) => name === "*" || defaults.includes(name === "HEAD" ? `${branch}` : name),
  );
}

/** The branch that a command leaves checked out. HEAD stands for none, or one that is not known. */
function switchesTo(command: Command, folder: string): string | undefined {
  const [verb = "", target, ...rest] = operandsOf(command);
  if (command.program === "gh") return target === "checkout" ? "HEAD" : undefined;
  if (command.program !== "git") return undefined;
  if (verb === "branch" && hasFlag(command, "-m -M")) return rest[0] ?? target;
  if (verb !== "checkout" && verb !== "switch") return undefined;
  const [created] = flagValues(command, "-b");
  if (created || hasFlag(command, "--detach")) return created ?? "HEAD";
  const namesFiles =
    rest.length > 0 || command.argv.includes("--") || kindOf(join(folder, `${target}`));
  return verb === "checkout" && namesFiles ? undefined : target;
}

/** The branches that a commit or a push would change. */
function targetsOf(command: Command): string[] {
  const [verb, , ...refspecs] = operandsOf(command);
  if (verb === "commit") return ["HEAD"];
  if (hasFlag(command, "--all --mirror")) return ["*"];
  if (refspecs.length === 0) return hasFlag(command, "--tags") ? [] : ["HEAD"];
  return refspecs.map((spec) =>
    spec.replace(/^\+?(?:.*:)?(?:refs\/heads\/)?/, "").replace(/^@$/, "HEAD"),
  );
}

const LOCK_FILES = byName([
  ["package-lock.json npm-shrinkwrap.json", "npm"],
  ["pnpm-lock.yaml", "pnpm"],
  ["yarn.lock", "yarn"],
  ["bun.lock bun.lockb", "bun"],
]);
const INSTALLS = /^(?:workspace \S+ )?(?:install|ci|add|remove|uninstall|update)(?: |$)/;

/** Says which manager the project uses, if this command installs into it with another. */
export function installsWithOther(command: Command, _all: Command[], root: string): string | false {
  const verbs = operandsOf(command).join(" ");
  const isBareYarn = command.program === "yarn" && !verbs && !hasFlag(command, "-v --version");
  const isGlobal = hasFlag(command, "--global");
  const start = folderOf(command);
  if (!start || isGlobal || !(isBareYarn || INSTALLS.test(verbs))) return false;

  const target = realPath(resolve(start, ...flagValues(command, "--prefix --dir --cwd")));
  const locks = upward(target)
    .filter((folder) => isInside(folder, root))
    .map((folder) => [...LOCK_FILES].filter(([file]) => kindOf(join(folder, file))))
    .find((found) => found.length > 0);
  const [[file, manager] = [], ...others] = locks ?? [];
  const isOther =
    manager && manager !== command.program && others.every(([, it]) => it === manager);
  return isOther ? `The project has ${file}, so use ${manager}.` : false;
}

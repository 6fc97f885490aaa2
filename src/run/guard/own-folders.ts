import { posix } from "node:path";
import { foldCase } from "../../base/file-names.ts";
import { kindOf } from "../../base/files.ts";
import { bestGuess, isKnown, readable } from "../../base/marks.ts";
import { locate, pathBelow } from "../../base/paths.ts";
import { resolvePath } from "../../base/real-path.ts";
import { stateFolder } from "../../base/state-folder.ts";
import { type Change, has, optionValues, parseArgs, type Run } from "../../shell/index.ts";
import type { Context } from "../context.ts";
import { installFolders } from "../scopes.ts";

/** These programs destroy no file's content, so the analysis leaves them out. */
const LESSER_WRITERS = ["touch", "mkdir", "mkfifo", "chmod", "chown", "chattr", "setfacl"];

/** The state folder as a one-liner spells it, from a start that only the running code knows. */
const SPELT_OUT =
  /[~\u2026]\/*(?:\.local\/state\/hookkit|hookkit\/(?:pauses|permissions|saves))(?:\/|$)/;
const INSTALLED = /\/\.agents\/hookkit(?:-local)?(?:\/|$)/i;

type Where = Pick<Context, "analysis" | "env" | "home" | "folder" | "lookup" | "root" | "project">;

/** The first change to the state folder, or to a folder that hookkit is installed in. */
export function ownFolderWrite(context: Where): { source: string; what: string } | undefined {
  const { runs, changes } = context.analysis;
  const all = [...changes, ...runs.flatMap(lesserChanges)].filter(({ superseded }) => !superseded);
  if (all.length === 0) return undefined;
  const inState = all.find(touchesState(context));
  if (inState)
    return { ...inState, what: "hookkit's state folder, which holds the user's permissions" };
  const inInstall = all.find(touchesInstall(context));
  return inInstall && { ...inInstall, what: "hookkit's own folder, which says what the guards do" };
}

function touchesInstall({
  folder,
  lookup,
  root,
  project,
  home,
}: Where): (change: Change) => boolean {
  const real = (path: string, followLast = true): string => resolvePath(path, followLast, lookup);
  const places = [
    folder,
    ...[root, project].flatMap((at) => installFolders(at, home).map((each) => each.folder)),
  ];
  const folders = [...new Set(places)].flatMap((at) => [real(at), real(at, false)]).map(foldCase);
  return ({ path, action, reach }) => {
    const target = foldCase(real(bestGuess(path), action === "write"));
    if (!isKnown(path) && INSTALLED.test(target)) return true;
    const takesHolder = reach === "all" && (action === "delete" || action === "move");
    return folders.some(
      (own) =>
        target === own ||
        pathBelow(own, target) ||
        (takesHolder && target === posix.dirname(own) && kindOf(own) !== undefined),
    );
  };
}

function lesserChanges({ name, argv, cwd, source, order }: Run): Change[] {
  return lesserTargets(name, argv.slice(1)).map((path) => ({
    action: "write",
    path: locate(cwd, path),
    source,
    order,
  }));
}

function lesserTargets(program: string, words: string[]): string[] {
  const args = parseArgs(words, { valued: "-C --directory -d -r --reference" });
  if (LESSER_WRITERS.includes(program)) return args.operands;
  const unpacks = has(args, "-x --extract") || args.operands[0]?.startsWith("x");
  if (program === "tar" && unpacks) return optionValues(args, "-C --directory");
  return program === "unzip" ? optionValues(args, "-d") : [];
}

function touchesState(context: Where): (change: Change) => boolean {
  const real = (path: string, followLast = true): string =>
    resolvePath(path, followLast, context.lookup);
  // The folder may be a link, and replacing the link is as good as changing what it leads to.
  const folders = [real(stateFolder(context)), real(stateFolder(context), false)];
  const home = real(context.home);

  return ({ path, action, reach }) => {
    if (SPELT_OUT.test(readable(path))) return true;
    const target = real(bestGuess(path), action === "write");
    if (folders.some((folder) => target === folder || pathBelow(folder, target))) return true;
    // Whether the whole home folder may go is for each guard to say.
    const holds = (folder: string): boolean =>
      target === posix.dirname(folder) ||
      Boolean(pathBelow(target, folder) && pathBelow(home, target));
    return reach === "all" && (action === "delete" || action === "move") && folders.some(holds);
  };
}

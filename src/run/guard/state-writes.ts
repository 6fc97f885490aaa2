import { posix } from "node:path";
import { pathBelow } from "../../base/bases.ts";
import { bestGuess, readable } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { resolvePath } from "../../base/real-path.ts";
import { stateFolder } from "../../base/state-folder.ts";
import { type Change, has, optionValues, parseArgs, type Run } from "../../shell/index.ts";
import type { GuardContext } from "../hook.ts";

/** These destroy no file's content, so the analysis leaves them out. */
const LESSER_WRITERS = ["touch", "mkdir", "mkfifo", "chmod", "chown", "chattr", "setfacl"];

/** The state folder as a one-liner spells it, from a start that only the running code knows. */
const SPELT_OUT =
  /[~\u2026]\/*(?:\.local\/state\/hookkit|hookkit\/(?:pauses|permissions|saves))(?:\/|$)/;

/** The first change to the state folder. `namesHookkit` says that the call's text has that word. */
export function stateWrite(context: GuardContext, namesHookkit: boolean): Change | undefined {
  const { runs, changes } = context.analysis;
  // The front passes these programs unless it sees the word.
  const all = namesHookkit ? [...changes, ...runs.flatMap(lesserChanges)] : changes;
  return all.length > 0 ? all.find(touchesState(context)) : undefined;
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

function touchesState(context: GuardContext): (change: Change) => boolean {
  const real = (path: string, followLast = true): string =>
    resolvePath(path, followLast, context.lookup);
  // The folder may be a link, and replacing the link is as good as changing what it leads to.
  const folders = [real(stateFolder(context)), real(stateFolder(context), false)];
  const home = real(context.home);

  return ({ path, action, reach, superseded }) => {
    if (superseded) return false;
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

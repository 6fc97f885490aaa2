import { posix } from "node:path";
import type { Call } from "../../agents/events.ts";
import { kindOf } from "../../base/files.ts";
import { bestGuess, isKnown } from "../../base/marks.ts";
import { locate, programName } from "../../base/paths.ts";
import { has, interpreted, optionValues, parseArgs, type Run } from "../../shell/index.ts";
import { quoted } from "../calls.ts";
import type { Context } from "../context.ts";
import type { Objection } from "../recipe.ts";
import { ownFolderWrite } from "./own-folders.ts";

// Only the user may loosen a guard. These are the ways in which the agent could do it for itself.

const VALUED = "-C -s --scope --agent --set --for --since --event --matcher --lang";
/** The command, its script, its package, or that package's tarball. */
const OWN_NAME = /^(?:npm:)?hookkit(?:\.js|-[\d.]+\.tgz|#.*)?$/;
const OWN_FILE =
  /hookkit\/dist\/(?:cli\/main\.cjs|folder\/cli)$|\.agents\/hookkit(?:-local)?\/cli$/;

/** Objects to what only the user may do. `isGuard` tells by a recipe's name. */
export function tamperingIn(
  call: Call,
  context: Omit<Context, "options" | "record">,
  isGuard: (recipe: string) => boolean,
): Objection | undefined {
  const instead = "Only the user may do this. Ask them to.";
  const namesHookkit = call.kind === "shell" && /hookkit/i.test(call.command);
  for (const run of context.analysis.runs) {
    const action = actionOf(hookkitArguments(run, namesHookkit), run.cwd, isGuard);
    if (action) return { deny: `${quoted(run.source)} would ${action}.`, instead };
  }
  const found = ownFolderWrite(context);
  if (!found) return undefined;
  const actor = found.source ? quoted(found.source) : "this edit";
  return { deny: `${actor} would change ${found.what}.`, instead };
}

/** The arguments of a run, if its program is hookkit. */
function hookkitArguments({ name, argv, cwd }: Run, namesHookkit: boolean): string[] | undefined {
  const [program = "", ...words] = interpreted(name, argv.slice(1))?.positional ?? argv;
  if (OWN_NAME.test(programName(program)) || OWN_FILE.test(posix.normalize(locate(cwd, program))))
    return words;
  // `$(which hookkit) allow`. With its arguments unknown too, it could be any program.
  if (!namesHookkit || isKnown(program) || !words.every(isKnown)) return undefined;
  return words.slice(words.findIndex((word) => OWN_NAME.test(word)) + 1);
}

function actionOf(
  words: string[] | undefined,
  cwd: string,
  isGuard: (recipe: string) => boolean,
): string | undefined {
  const args = parseArgs(words ?? [], { valued: VALUED });
  const [command, ...recipes] = args.operands;
  if (command === undefined || has(args, "--dry-run -h --help")) return undefined;
  // With no name, a terminal gets a checklist that holds the guards too.
  const reachesAGuard =
    recipes.length === 0 || recipes.some((recipe) => isGuard(recipe) || !isKnown(recipe));
  /** A file, a URL or a preset's folder. */
  const isPlace = (name: string): boolean =>
    !/^[\w-]+$/.test(name) || (isGuard(name) && kindOf(locate(cwd, name)) === "folder");
  switch (bestGuess(command)) {
    case "allow":
      return has(args, "--list") ? undefined : "let a denied call through";
    case "send":
      return "send a note that counts as the user's own words";
    case "subfolders":
      return has(args, "--off") ? "switch the guards off in subfolders" : undefined;
    case "init":
      return has(args, "--set") ? "change a guard's options" : undefined;
    case "update":
      return has(args, "--latest") ? "install new code that runs as a hook" : undefined;
    case "new":
      return has(args, "--recipe") ? "install new code that runs as a hook" : undefined;
    case "undo":
      return has(args, "--list") ? undefined : "restore or delete a saved copy";
    case "pause":
      return reachesAGuard ? "pause a guard" : undefined;
    case "remove":
      return reachesAGuard ? "remove a guard" : undefined;
    case "add":
      if (recipes.some(isPlace)) return "install new code that runs as a hook";
      if (optionValues(args, "--set").some((pair) => pair.startsWith("outsideSandbox")))
        return "let hooks leave the sandbox";
      return reachesAGuard && has(args, "--set") ? "change a guard's options" : undefined;
    default:
      return isKnown(command) ? undefined : "run a hookkit command that may loosen a guard";
  }
}

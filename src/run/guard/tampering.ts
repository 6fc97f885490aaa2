import { bestGuess, isKnown } from "../../base/marks.ts";
import { programName } from "../../base/paths.ts";
import { has, interpreted, parseArgs, type Run } from "../../shell/index.ts";
import { quoted } from "../calls.ts";
import type { Call } from "../events.ts";
import type { GuardContext } from "../hook.ts";
import { stateWrite } from "./state-writes.ts";

// Only the user may loosen a guard. These are the ways in which the agent could do it for itself.

export const GUARDS = [
  "protect-files",
  "block-rm-rf",
  "protect-work",
  "protect-secrets",
  "block-commands",
];

const VALUED = "-C -s --scope --agent --set --for --since";
/** The command, its script, its package, or that package's tarball. */
const OWN_NAME = /^(?:npm:)?hookkit(?:\.js|-[\d.]+\.tgz|#.*)?$/;
const OWN_MAIN = /hookkit\/dist\/cli\/main\.cjs$/;

/** What a call would do that only the user may, as a sentence. */
export function tamperingIn(call: Call, context: GuardContext): string | undefined {
  const namesHookkit = call.kind === "shell" && /hookkit/i.test(call.command);
  for (const run of context.analysis.runs) {
    const deed = deedOf(hookkitArguments(run, namesHookkit));
    if (deed) return `${quoted(run.source)} would ${deed}.`;
  }
  const change = stateWrite(context, namesHookkit);
  if (!change) return undefined;
  const actor = change.source ? quoted(change.source) : "this edit";
  return `${actor} would change hookkit's state folder, which holds the user's permissions.`;
}

/** The arguments of a run, if its program is hookkit. */
function hookkitArguments({ name, argv }: Run, namesHookkit: boolean): string[] | undefined {
  const [program = "", ...words] = interpreted(name, argv.slice(1))?.positional ?? argv;
  if (OWN_NAME.test(programName(program)) || OWN_MAIN.test(program)) return words;
  // `$(which hookkit) allow`. With its arguments unknown too, it could be any program.
  return namesHookkit && !isKnown(program) && words.every(isKnown) ? words : undefined;
}

function deedOf(words: string[] | undefined): string | undefined {
  const args = parseArgs(words ?? [], { valued: VALUED });
  const [command, ...recipes] = args.operands;
  if (command === undefined || has(args, "--dry-run -h --help")) return undefined;
  // With no name, a terminal gets a checklist that holds the guards too.
  const reachesAGuard =
    recipes.length === 0 || recipes.some((recipe) => GUARDS.includes(recipe) || !isKnown(recipe));
  switch (bestGuess(command)) {
    case "allow":
      return "let a denied call through";
    case "undo":
      return has(args, "--list") ? undefined : "restore or delete a saved copy";
    case "pause":
      return reachesAGuard ? "pause a guard" : undefined;
    case "remove":
      return reachesAGuard ? "remove a guard" : undefined;
    case "add":
      return reachesAGuard && has(args, "--set") ? "change a guard's options" : undefined;
    default:
      return isKnown(command) ? undefined : "run a hookkit command that may loosen a guard";
  }
}

import type { Run } from "../../shell/index.ts";
import { has, interpreted, parseArgs } from "../../shell/index.ts";
import { isKnown, programName } from "../index.ts";

const GUARDS = ["protect-files", "block-rm-rf"];

/** Whether a command is hookkit itself, removing a guard or changing its options. */
export function changesAGuard({ name, argv }: Run): boolean {
  const line = interpreted(name, argv.slice(1))?.positional ?? argv;
  if (!/^hookkit(?:\.js)?$/.test(programName(line[0] ?? ""))) return false;
  const args = parseArgs(line.slice(1), { valued: "-C -s --scope --agent --set" });
  const [command, ...recipes] = args.operands;
  if (has(args, "--dry-run -h --help")) return false;
  const changes = command === "remove" || (command === "add" && has(args, "--set"));
  // With no name, a terminal gets a checklist that holds the guards too.
  const named = recipes.some((recipe) => GUARDS.includes(recipe) || !isKnown(recipe));
  return changes && (named || recipes.length === 0 || has(args, "--all"));
}

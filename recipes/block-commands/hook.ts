import { defineGuardHook, type Objection, quoted, startOf } from "../../src/runtime/index.ts";
import { type Command, commandsOf, isHarmless } from "../../src/shell/commands/index.ts";
import { analyse, type Run } from "../../src/shell/index.ts";
import { type Denial, denialsOf } from "./in-force.ts";
import { blockCommands } from "./recipe.ts";
import { isAbout, matches, readRule } from "./rule.ts";

const NO_DISK = { list: () => [], kind: () => undefined };

export default defineGuardHook(blockCommands, {
  judge(call, context) {
    const remoteRuns = (line: string): Run[] =>
      analyse(line, { ...startOf(call, context), disk: NO_DISK }).runs;
    const all = commandsOf(context.analysis.runs, remoteRuns);
    const denials = denialsOf(context.options);
    const allowed = context.options.allow.map(readRule);
    // `allow=ssh staging` covers what runs there, and `allow=npx prisma` what npx starts.
    const isAllowed = (command: Command | undefined): boolean =>
      command !== undefined &&
      (allowed.some((rule) => matches(rule, command)) || isAllowed(command.outer));

    const byProgram = new Map(
      Array.from(new Set(all.map(({ program }) => program)), (program) => [
        program,
        denials.filter(({ rule }) => isAbout(rule, program)),
      ]),
    );

    for (const command of all) {
      for (const denial of byProgram.get(command.program) ?? []) {
        const { rule, pack, when, unless } = denial;
        if (!matches(rule, command, pack !== undefined)) continue;
        if (isHarmless(command) || isAllowed(command)) break;
        const found = when?.(command, all, context.root()) ?? true;
        if (found && !unless?.(command, all, context.root()))
          return objection(command, denial, found);
      }
    }
    return undefined;
  },
});

function objection(command: Command, denial: Denial, found: true | string): Objection {
  const { pack, shown, reason } = denial;
  let written = command;
  while (written.isRemote && written.outer) written = written.outer;
  const rule = `the ${pack ? `${pack} pack's` : "project's"} rule \`${shown}\``;
  const instead = found === true ? denial.instead : found;
  return {
    offence:
      `${quoted(written.run.source)} matches ${rule}. ${reason.replace(/[^.!?]$/, "$&.")}`.trim(),
    instead: `${instead} If it is needed, ask the user to run it.`.trim(),
  };
}

import { defineGuardHook, type Objection, quoted, startOf } from "../../src/api.ts";
import { analyse, type Run } from "../../src/shell/index.ts";
import { type Denial, denialsOf, shown } from "./in-force.ts";
import { type Command, commandsOf, isHarmless } from "./parse/commands.ts";
import { blockCommands } from "./recipe.ts";
import { type CommandRule, isAbout, matchingLine, readRule } from "./rule.ts";

const NO_DISK = { list: () => [], kind: () => undefined };

export default defineGuardHook(blockCommands, {
  judge(call, context) {
    const remoteRuns = (line: string): Run[] =>
      analyse(line, { ...startOf(call, context), disk: NO_DISK }).runs;
    const all = commandsOf(context.analysis.runs, remoteRuns);
    const denials = denialsOf(context.options);
    const allowed = context.options.allow.map(readRule);
    const byProgram = new Map<string, Denial[]>();

    for (const command of all) {
      const { program } = command;
      const own = byProgram.get(program) ?? denials.filter(({ rule }) => isAbout(rule, program));
      byProgram.set(program, own);
      if (own.length === 0 || isHarmless(command) || isAllowed(command, allowed)) continue;
      for (const denial of own) {
        const line = matchingLine(denial.rule, command, denial.pack !== undefined);
        if (!line || denial.unless?.(command)) continue;
        const found = denial.when?.(command, all, context.root()) ?? true;
        if (found)
          return objection(command, found === true ? denial : { ...denial, instead: found }, line);
      }
    }
    return undefined;
  },
});

/** `allow=ssh staging` covers what runs there, and `allow=npx prisma` what npx starts. */
function isAllowed(command: Command | undefined, rules: CommandRule[]): boolean {
  if (!command) return false;
  return rules.some((rule) => matchingLine(rule, command)) || isAllowed(command.outer, rules);
}

function objection(command: Command, denial: Denial, line: string[]): Objection {
  const { pack, reason, instead } = denial;
  let written = command;
  while (written.isRemote && written.outer) written = written.outer;
  const rule = `the ${pack ? `${pack} pack's` : "user's"} rule \`${shown(denial, line)}\``;
  const why = reason && ` ${reason.replace(/[^.!?]$/, "$&.")}`;
  return {
    offence: `${quoted(written.run.source)} matches ${rule}.${why}`,
    instead: `${instead} If it is needed, ask the user to run it.`.trim(),
  };
}

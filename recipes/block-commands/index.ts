import type { Objection } from "../../src/api.ts";
import { defineRecipe, quoted, startOf } from "../../src/api.ts";
import { analyse, type Run } from "../../src/shell/index.ts";
import { type Denial, denialsOf, listedRules, shown } from "./in-force.ts";
import { PACKS } from "./packs.ts";
import { type Command, commandsOf, isHarmless } from "./parse/commands.ts";
import { type CommandRule, isAbout, matchingLine, readRule } from "./rule.ts";
import { readRuleText } from "./rule-text.ts";

const NO_DISK = { list: () => [], kind: () => undefined };
const check = (text: string): string | undefined => readRuleText(text).problem;

export default defineRecipe({
  name: "block-commands",
  summary: "Blocks data wipes, skipped git hooks and commands you list",
  scope: "project",
  options: {
    packs: {
      type: "list",
      default: ["data", "cloud", "git-hooks", "system"],
      choices: [...PACKS.keys()],
      summary: "Sets of built-in rules",
    },
    deny: {
      type: "list",
      default: [],
      summary: "Commands to deny, each with its reason as a comment",
    },
    allow: {
      type: "list",
      default: [],
      loosens: true,
      summary: "Commands to let through, whatever denies them",
    },
  },
  checks: { deny: check, allow: check },
  examples: { deny: [{ bash: "docker compose down -v" }], pass: [{ bash: "ls src" }] },
  rules: listedRules,
  before: {
    shell(call, context) {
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
          const found = denial.when?.(command, all, context.root) ?? true;
          if (found)
            return objection(
              command,
              found === true ? denial : { ...denial, instead: found },
              line,
            );
        }
      }
      return undefined;
    },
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
    deny: `${quoted(written.run.source)} matches ${rule}.${why}`,
    instead: `${instead} If it is needed, ask the user to run it.`.trim(),
  };
}

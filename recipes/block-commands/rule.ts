import { wildcard } from "../../src/base/index.ts";
import { type Flag, readWords, usualName, type Word, type Words } from "./parse/words.ts";
import { firstWord, type RuleText, readRuleText, SETS_VARIABLE } from "./rule-text.ts";

export interface CommandRule extends RuleText {
  /** The programs that its lines name. */
  programs: string[];
}

export function readRule(written: string): CommandRule {
  const rule = readRuleText(written);
  const names = new Set(rule.lines.map(firstWord));
  return { ...rule, programs: [...names].map((name) => programOf([name])) };
}

/** The program that a rule's line names. */
function programOf(line: string[]): string {
  return usualName(firstWord(line))[0] ?? "";
}

export function isAbout({ programs }: CommandRule, program: string): boolean {
  return programs.some((pattern) => fits(pattern, program));
}

/** Only `*` is special in a rule's word. */
function fits(pattern: string, text: string | undefined): boolean {
  if (text === undefined || !pattern.includes("*")) return pattern === text;
  return wildcard(pattern.replace(/[?[\\]/g, "\\$&"))(text);
}

/** With `adjacent`, no other word may come between the rule's: `az vm extension delete` spares the VM. */
export function matchingLine(
  { lines }: CommandRule,
  command: Words & { variables: Record<string, string> },
  adjacent = false,
): string[] | undefined {
  return lines.find((line) => {
    if (!fits(programOf(line), command.program)) return false;
    const start = line.findIndex((word) => !SETS_VARIABLE.test(word));
    const hasVariables = line.slice(0, start).every((setting) => {
      const [name = "", value = ""] = setting.split(/=(.*)/s);
      return fits(value, command.variables[name] || undefined);
    });
    const rule = readWords(line.slice(start), true);
    let left = hasVariables ? command.operands : undefined;
    for (const flag of rule.flags) left &&= afterFlag(command, left, flag);
    return left && hasOperands(rule.operands, left, command.flat, adjacent);
  });
}

/** Finds a rule's flag in a command, and gives the operands that are left once its value is taken. */
function afterFlag(command: Words, left: Word[], { text, value }: Flag): Word[] | undefined {
  for (const flag of command.flags.filter((each) => fits(text, each.text))) {
    if (value === undefined ? flag.value !== "false" : fits(value, flag.value)) return left;
    if (value === undefined || flag.value !== undefined) continue;
    const taken = mayBeValues(flag, left, command.flat).find((word) => fits(value, word.text));
    if (taken) return left.filter((word) => word !== taken);
  }
  return undefined;
}

/** In `rm -rf dist` the flag has no value after all, so the word may be any operand. */
function mayBeValues(flag: Flag, operands: Word[], flat: boolean): Word[] {
  const next = flat ? [] : operands.filter(({ at }) => at === flag.at + 1);
  return next.length > 0 ? next : operands;
}

function hasOperands(wanted: Word[], given: Word[], flat: boolean, adjacent: boolean): boolean {
  let next = 0;
  return wanted.every(({ text }, nth) => {
    const maySkip = flat || (nth > 0 && !adjacent);
    while (maySkip && next < given.length && !fits(text, given[next]?.text)) next += 1;
    return fits(text, given[next++]?.text);
  });
}

import { wildcard } from "../../src/runtime/index.ts";
import {
  type Flag,
  readWords,
  usualName,
  type Word,
  type Words,
} from "../../src/shell/commands/index.ts";

/** A rule, as its author wrote it. */
export interface CommandRule {
  text: string;
  /** Its comment. */
  reason: string;
  /** The words of each command that it stands for: `{a,b}` gives two. */
  lines: string[][];
  /** The programs that those name. */
  programs: string[];
  /** Why it cannot be read. It then stands for no command. */
  problem: string | undefined;
}

const PIECE = /\s+#.*|^#.*|'[^']*'|"[^"]*"|\\.|\s+|[\w,:-]+|./gs;
const CHOICE = /\{([^{}"\s,]*,[^{}"\s]*)\}/;
const SETS_VARIABLE = /^\w+=/;
const MAX_CHOICES = 4;

export function readRule(written: string): CommandRule {
  const pieces = written.trim().match(PIECE) ?? [];
  const comment = /^\s*#/.test(pieces.at(-1) ?? "") ? (pieces.pop() ?? "") : "";
  const words = [""];
  for (const piece of pieces) {
    if (/^\s/.test(piece)) words.push("");
    else words.push(words.pop() + piece.replace(/^\\(.)$|^["'](.*).$/s, "$1$2"));
  }
  const problem = problemOf(pieces, words);
  const lines = problem ? [] : expandChoices(words);
  const programs = [...new Set(lines.map(firstWord))].map((word) => programOf([word]));
  const reason = comment.replace(/^\s*#\s*/, "");
  return { text: pieces.join(""), reason, lines, programs, problem };
}

function firstWord(words: string[]): string {
  return words.find((word) => !SETS_VARIABLE.test(word)) ?? "";
}

function problemOf(pieces: string[], words: string[]): string | undefined {
  const operator = pieces.find((piece) => /^(?:[|&;<>()`$]|\s*\n\s*)$/.test(piece));
  const program = firstWord(words);
  if (pieces.includes("'") || pieces.includes('"')) return "a quote is not closed";
  if (operator) return `a rule is one plain command, with no ${operator.trim() || "line break"}`;
  if (!program || program.startsWith("-")) return "a rule starts with a program's name";
  const choices = words.join(" ").split(CHOICE).length >> 1;
  return choices > MAX_CHOICES ? `a rule has at most ${MAX_CHOICES} lists in braces` : undefined;
}

function expandChoices(words: string[]): string[][] {
  const at = words.findIndex((word) => CHOICE.test(word));
  const [list = "", choices] = CHOICE.exec(words[at] ?? "") ?? [];
  if (choices === undefined) return [words];
  return choices
    .split(",")
    .flatMap((choice) =>
      expandChoices(
        words.map((word, nth) => (nth === at ? word.replace(list, () => choice) : word)),
      ),
    );
}

/** The program that a rule's line names. */
export function programOf(line: string[]): string {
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

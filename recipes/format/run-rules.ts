import { splitRule } from "../run-rule.ts";
import { testPatterns } from "./ignores.ts";
import type { SourceText } from "./source.ts";

// The rules of the `run` option: `*.sql: sqlfmt {file}`.

const FILE = "{file}";
/** Alone or as in `--input={file}`. In any other word it may be part of a script. */
const FILE_AS_ARGUMENT = /^[\w.:=@-]*\{file\}[\w.]*$/;
const WORD = /(?:[^\s"']|"[^"]*"|'[^']*')+/g;
const QUOTED = /"([^"]*)"|'([^']*)'/g;

interface Rule {
  patterns: string[];
  command: string;
  words: string[];
}

function parseRule(rule: string): Rule {
  const { patterns, command } = splitRule(rule);
  const words = (command.match(WORD) ?? []).map((word) => word.replace(QUOTED, "$1$2"));
  return { patterns, command, words };
}

export function ruleProblem(rule: string): string | undefined {
  const { patterns, command, words } = parseRule(rule);
  if (patterns.length === 0 || words.length === 0)
    return `write it like this: *.sql: sqlfmt ${FILE}`;
  const unquoted = command.replace(QUOTED, "");
  if (/["']/.test(unquoted)) return "a quote is not closed";
  const isInScript = words.some((word) => word.includes(FILE) && !FILE_AS_ARGUMENT.test(word));
  if (isInScript || /[|&;<>`$]/.test(unquoted)) {
    return `no shell reads the command. To use one, write: sh -c 'first "$1" && second "$1"' sh ${FILE}`;
  }
  return undefined;
}

/** The words of the last rule that matches the file, with its path filled in. */
export async function commandFor(
  rules: readonly string[],
  { file, root }: SourceText,
): Promise<string[] | undefined> {
  for (const rule of [...rules].reverse()) {
    const { patterns } = parseRule(rule);
    if ((await testPatterns(patterns, root, file)).ignored) return commandOf(rule, file);
  }
  return undefined;
}

function commandOf(rule: string, file: string): string[] {
  // hookkit.json may have been edited by hand.
  const problem = ruleProblem(rule);
  if (problem) throw new Error(`the rule "${rule}" is wrong: ${problem}`);
  const { words } = parseRule(rule);
  const filled = words.map((word) => word.replaceAll(FILE, () => file));
  return rule.includes(FILE) ? filled : [...filled, file];
}

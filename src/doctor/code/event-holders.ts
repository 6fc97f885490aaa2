import type { Code } from "./code.ts";
import { is, restOfStatement, type Token } from "./tokens.ts";
import { functionAt } from "./usage.ts";

// Which values are the event, in languages other than shell. A script also parses transcripts and
// logs, whose fields say nothing about its event.

const PARSES =
  /^(?:json\.loads?|JSON\.parse|ConvertFrom-Json|json_decode|decode_json)$|stdin\.json$/;
const STDIN = /stdin|^In\.ReadToEnd$/i;
/** The usual names of a helper that returns the event. */
const READER = /^(?:read|get|load|parse)_?(?:hook_?|json_?)?(?:input|event|payload|stdin)/i;
const FROM_ELSEWHERE = /line|file|path|open|config|row|entry|env|argv|out|\bf\b/i;

export function isParse(token: Token | undefined): boolean {
  return token?.kind === "word" && PARSES.test(token.text);
}

function namesStdin(value: Token[]): boolean {
  return value.some(
    ({ text }, at) =>
      STDIN.test(text) || (/(?:readFileSync|open)$/.test(text) && is(value[at + 2], "0")),
  );
}

/** The calls that parse the event. Text that comes in chunks is taken to be the first one parsed. */
function eventParses({ tokens, text }: Code): Set<Token> {
  const parses = tokens.flatMap((token, index) => {
    if (!isParse(token)) return [];
    // PowerShell pipes the text in.
    const given = is(tokens[index + 1], "(")
      ? restOfStatement(tokens, index + 2)
      : tokens.slice(Math.max(0, index - 4), index);
    return { token, given };
  });
  const certain = parses.filter(({ token, given }) => namesStdin([token, ...given]));
  if (certain.length > 0) return new Set(certain.map(({ token }) => token));
  const readsStdin = /stdin|(?:readFileSync|open)\(0|ReadToEnd|\$input \|/i.test(text);
  const first = parses.find(({ given }) => !given.some((part) => FROM_ELSEWHERE.test(part.text)));
  return new Set(readsStdin && first ? [first.token] : []);
}

/** The variable before an `=`, past its type if it has one. */
function assignedName(tokens: Token[], sign: number): string {
  const before = tokens.slice(Math.max(0, sign - 12), sign);
  const line = before.slice(
    Math.max(
      0,
      before.findLastIndex(({ indent }) => indent !== undefined),
    ),
  );
  const [name, colon] = line.slice(Number(is(line[0], "const", "let", "var")));
  return (is(colon, ":") && !is(name, "else", "try") ? name : before.at(-1))?.text ?? "";
}

export interface EventValues {
  /** Whether the value that starts at this index is the whole event. */
  isEvent(index: number): boolean;
  /** The calls that parse it. */
  parses: Set<Token>;
  /** True for a variable that is only ever given the event, and false for one given anything else. */
  holders: Map<string, boolean>;
}

export function eventValues(code: Code): EventValues {
  const { tokens } = code;
  const parses = eventParses(code);
  const holders = new Map<string, boolean>();
  const readers = new Set([...parses].map(({ offset }) => functionAt(code, offset)?.name));
  const isEvent = (index: number): boolean => {
    const start = index + Number(is(tokens[index], "await"));
    const [first, second] = [tokens[start], tokens[start + 1]];
    if (first?.kind !== "word") return restOfStatement(tokens, start).some((t) => parses.has(t));
    const isCall = is(second, "(");
    const after = tokens[(isCall ? (second?.partner ?? start) : start) + 1];
    if (is(after, "[", ".") && after?.indent === undefined) return false;
    if (isCall) return parses.has(first) || readers.has(first.text) || READER.test(first.text);
    return holders.get(first.text) === true || parses.has(tokens[start + 2] ?? first);
  };
  const give = (name: string, index: number): void => {
    holders.set(name, holders.get(name) !== false && isEvent(index));
  };

  const parameters = new Map<string, string>();
  tokens.forEach((token, index) => {
    const [name, next] = [tokens[index - 1], tokens[index + 1]];
    if (is(token, "(") && is(tokens[index - 2], "def", "function") && next?.kind === "word") {
      parameters.set(name?.text ?? "", next.text);
    }
    const isDefault = is(next, "{", "None", "null");
    if (is(token, "=") && !isDefault) give(assignedName(tokens, index), index + 1);
    if (is(token, "in", "of") && name?.kind === "word") holders.set(name.text, false);
  });
  tokens.forEach((token, index) => {
    const parameter = is(token, "(") && parameters.get(tokens[index - 1]?.text ?? "");
    if (parameter && !is(tokens[index - 2], "def", "function")) give(parameter, index + 1);
  });
  return { isEvent, parses, holders };
}

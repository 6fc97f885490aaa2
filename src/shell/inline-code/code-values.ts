import { FRESH, GUESS, UNKNOWN } from "../../base/marks.ts";
import { argumentsAt, type Skeleton } from "./code-text.ts";

// What the expressions of a short program hold, as far as literals, assignments and loops tell.

const MAX_BINDINGS = 32;
const MAX_VALUES = 16;
const MAX_DEPTH = 3;

const NAME = String.raw`([\w$]{1,40})`;
const BINDING = [
  // `x = …`
  String.raw`(?<![\w$.(])${NAME} ?= ?(?![=>])`,
  // `for x in …`
  String.raw`\bfor \(?(?:\w+ )?${NAME} (?:in|of) `,
  // `[…].forEach(x`
  String.raw`(\[[^[\]]{0,400}\]|\b\w{1,40})\.(?:forEach|map)\(\(?${NAME}`,
  // `with TemporaryDirectory() as x`
  String.raw`Directory\([^()]{0,80}\) as ${NAME}`,
  // A function's parameter, which may hold anything.
  String.raw`\b${NAME}\b(?:(?<=(?:def|function) \w+\([^()]{1,80})|(?=[\w, ]{0,80}\)? ?=>))`,
].join("|");
const JOINS_PATHS =
  /\b(?:require\(§\d+§\)|os|(?<=\.)path|path(?=\.(?:join|resolve))|pathlib|Path|File|join|joinpath|resolve|str|expanduser|abspath|(?:process\.)?cwd|getcwd)(?!\w)/g;

export interface Values {
  /** The expressions that a variable stands for at this position. Any other stands for itself. */
  spelt(expression: string, at: number): string[];
  /** Each text that an expression may hold there, with gaps for what is unknown. */
  texts(expression: string, at: number): string[];
}

export function itemsOf(list: string): string[] {
  return /^[[(]/.test(list) ? argumentsAt(`(${list.slice(1)}`, 0).filter(Boolean) : [UNKNOWN];
}

export function valuesIn({ code, strings }: Skeleton): Values {
  const bindings = new Map<string, RegExpExecArray[]>();
  for (const match of code.matchAll(new RegExp(BINDING, "g"))) {
    const name = match[1] ?? match[2] ?? match[4] ?? match[5] ?? match[6] ?? "";
    bindings.set(name, [...(bindings.get(name) ?? []).slice(-MAX_BINDINGS), match]);
  }

  function spelt(name: string, at: number, depth = 0): string[] {
    const all = bindings.get(name) ?? [];
    const latest = all.filter(({ index }) => index < at).at(-1) ?? all[0];
    if (!latest || depth > MAX_DEPTH) return [name];
    const { 0: head, 1: assigned, 3: list, 5: temporary, 6: parameter, index } = latest;
    if (temporary || parameter) return [temporary ? "mkdtemp" : UNKNOWN];
    // The leading mark keeps a parenthesis from being taken for a call's.
    const rest = argumentsAt(`_${code.slice(index + head.length, index + 400)}`, 0)[0]?.slice(1);
    if (assigned) return [rest ?? ""];
    const source = list ?? rest?.replace(/:.*/s, "") ?? "";
    return spelt(source, index, depth + 1).flatMap(itemsOf);
  }

  function texts(expression: string, at: number, depth = 0): string[] {
    if (/^[\w.]*mkdtemp/.test(expression)) return [FRESH];
    const pieces = expression.replace(JOINS_PATHS, "").match(/§\d+§|[\w$\uE000]+/g) ?? [UNKNOWN];
    const choices = pieces.map((piece) => {
      if (piece.startsWith("§")) return [strings[Number(piece.slice(1, -1))] ?? UNKNOWN];
      const count = bindings.get(piece)?.length;
      if (!count || depth >= MAX_DEPTH || pieces.length > 4) return [UNKNOWN];
      const held = spelt(piece, at).flatMap((value) => texts(value, at, depth + 1));
      // Which of several assignments ran last is only a guess.
      return held.map((text) => (count > 1 ? GUESS + text : text));
    });
    const glue = expression.includes("+") ? "" : "/";
    const all = choices.reduce((heads, tails) =>
      heads.slice(0, MAX_VALUES + 1).flatMap((head) => tails.map((tail) => head + glue + tail)),
    );
    return all.length > MAX_VALUES ? [...all.slice(0, MAX_VALUES), UNKNOWN] : all;
  }

  return { spelt, texts: (expression, at) => texts(expression.replace(/^\w+ ?=(?!>)/, ""), at) };
}

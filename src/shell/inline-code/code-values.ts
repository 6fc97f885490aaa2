import { FRESH, GUESS, UNKNOWN } from "../../base/marks.ts";
import type { NameBinding } from "./bindings.ts";
import { argumentsAt } from "./code-text.ts";

// What the expressions of a short program hold, as far as literals, assignments and loops tell.

/** What an expression's value depends on. */
export interface CodeScope {
  strings: readonly string[];
  bindings: ReadonlyMap<string, NameBinding[]>;
  /** Where in the code the expression is. */
  at: number;
}

const MAX_VALUES = 16;
const MAX_DEPTH = 3;
/** The variables of a longer expression are not looked up. */
const MAX_PIECES = 4;

/** Names that only put a path together, so that the path is their arguments. */
const PATH_HELPERS = new Set(
  "os pathlib Path File join joinpath resolve str expanduser abspath cwd getcwd".split(" "),
);
/** `path` and `process` are such names only here. Elsewhere they may be variables. */
const PATH_MODULE = /(?<=\.)path\b|\bpath(?=\.(?:join|resolve))|\bprocess(?=\.cwd)/g;
/** A masked string, or a name. */
const PIECE = /§\d+§|[\w$\uE000]+/g;

/** The items of a list that is spelled out. */
export function itemsOf(list: string): string[] {
  return /^[[(]/.test(list) ? argumentsAt(`(${list.slice(1)}`, 0).filter(Boolean) : [UNKNOWN];
}

/** The expressions that a variable stands for. Any other expression stands for itself. */
export function expressionsFor(name: string, scope: CodeScope, depth = 0): string[] {
  const all = scope.bindings.get(name) ?? [];
  const latest = all.filter(({ at }) => at < scope.at).at(-1) ?? all[0];
  if (!latest || depth > MAX_DEPTH) return [name];
  switch (latest.kind) {
    case "assigned":
      return [latest.expression];
    case "item":
      return expressionsFor(latest.list, { ...scope, at: latest.at }, depth + 1).flatMap(itemsOf);
    case "temporary folder":
      return ["mkdtemp"];
    case "parameter":
      return [UNKNOWN];
  }
}

/** Each text that an argument may hold, with gaps for what is unknown. */
export function textsOf(argument: string, scope: CodeScope): string[] {
  const withoutKeyword = argument.replace(/^\w+ ?=(?!>)/, "");
  return expressionTexts(withoutKeyword, scope, 0);
}

/** The likeliest of those texts. */
export function textOf(argument: string, scope: CodeScope): string {
  const [text = UNKNOWN, ...others] = textsOf(argument, scope);
  return others.length > 0 ? GUESS + text : text;
}

function expressionTexts(expression: string, scope: CodeScope, depth: number): string[] {
  if (/^[\w.]*mkdtemp/.test(expression)) return [FRESH];
  const names = expression.replace(PATH_MODULE, "").match(PIECE) ?? [];
  const pieces = names.filter((name) => !PATH_HELPERS.has(name));
  if (pieces.length === 0) return [UNKNOWN];

  const looksUp = depth < MAX_DEPTH && pieces.length <= MAX_PIECES;
  const choices = pieces.map((piece) => {
    if (piece.startsWith("§")) return [scope.strings[Number(piece.slice(1, -1))] ?? UNKNOWN];
    return looksUp ? variableTexts(piece, scope, depth + 1) : [UNKNOWN];
  });
  return combinations(choices, expression.includes("+") ? "" : "/");
}

function variableTexts(name: string, scope: CodeScope, depth: number): string[] {
  const count = scope.bindings.get(name)?.length;
  if (!count) return [UNKNOWN];
  const texts = expressionsFor(name, scope).flatMap((held) => expressionTexts(held, scope, depth));
  // Which of several assignments ran last is only a guess.
  return count > 1 ? texts.map((text) => GUESS + text) : texts;
}

/** Every way to take one text from each list. Past the limit, one unknown stands for the rest. */
function combinations(choices: string[][], glue: string): string[] {
  const all = choices.reduce((heads, tails) =>
    heads.slice(0, MAX_VALUES + 1).flatMap((head) => tails.map((tail) => head + glue + tail)),
  );
  return all.length > MAX_VALUES ? [...all.slice(0, MAX_VALUES), UNKNOWN] : all;
}

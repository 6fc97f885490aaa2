import { append, once } from "../../base/collections.ts";
import type { Code } from "./code.ts";
import type { FunctionSpan } from "./outline.ts";

// A helper file serves many hooks. Only the functions that a script reaches say anything about it.

/** Naming a function to export it is no use of it, unless it goes by another name from there on. */
const EXPORTS = new RegExp(
  [
    /(?:module\.exports ?=|\bexport) ?\{(?:(?! as )[^{}:]){0,4000}\}/,
    /\bexports\.(\w{1,80}) ?= ?\1\b/,
    /__all__ ?= ?\[[^[\]]{0,4000}\]/,
    /export -f .*/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "g",
);
const CALLED_UNNAMED = ["__init__", "__call__", "constructor", "initialize"];

function namesIn(text: string, { language }: Code): string[] {
  const hasHyphens = language === "shell" || language === "powershell";
  return [...new Set(text.match(hasHyphens ? /[\w:-]+/g : /[\w$]+/g))];
}

/** A script's own `main` is not a helper's function of that name. */
const namesInFile = once((code: Code) => {
  const isOwnMain =
    code.outline.functions.some(({ name }) => name === "main") &&
    !/\.main\(|\bmain as\b|\bmain:/.test(code.text);
  return namesIn(code.text, code).filter((name) => name !== "main" || !isOwnMain);
});

/** Where the part begins that runs only when a file is started by itself. */
export const ownStart = once(({ text }: Code): number => {
  const at = text.search(/^if (?:__name__ ?==|\(require\.main ?==)/m);
  return at < 0 ? text.length : at;
});

/** The plain functions of a script that no other place names. */
export function unusedFunctions(code: Code, all: Code[]): Set<string> {
  const { text, language, outline } = code;
  if (language === "shell" || /globals\(|locals\(|getattr|\beval\b|^@/m.test(text))
    return new Set();
  const counts = new Map<string, number>();
  for (const word of all.flatMap((each) => each.text.match(/[\w$]+/g) ?? []))
    counts.set(word, (counts.get(word) ?? 0) + 1);

  const isPlain = (start: number): boolean =>
    /^(?:async )?(?:def|function) /.test(text.slice(start, start + 20)) &&
    (start === 0 || text[start - 1] === "\n");
  return new Set(
    outline.functions
      .filter(({ name, start }) => name !== "main" && counts.get(name) === 1 && isPlain(start))
      .map(({ name }) => name),
  );
}

const namesInHelper = once((code: Code) => {
  const { text, outline } = code;
  const byFunction = new Map<string, string[][]>();
  let outside = "";
  let from = 0;
  for (const { name, start, end } of outline.functions) {
    append(byFunction, name, namesIn(text.slice(start, end), code));
    outside += `${text.slice(from, start)}\n`;
    from = end;
  }
  return {
    byFunction,
    outside: namesIn((outside + text.slice(from, ownStart(code))).replace(EXPORTS, ""), code),
  };
});

/** The names that these scripts mention, and those that the helpers' functions of those names do. */
export function reachedNames(scripts: Code[], helpers: Code[]): Set<string> {
  if (helpers.length === 0) return new Set();
  const indexes = helpers.map(namesInHelper);
  const reached = new Set([
    ...CALLED_UNNAMED,
    ...scripts.flatMap(namesInFile),
    ...indexes.flatMap(({ outside }) => outside),
  ]);
  // A set that grows is visited to its end.
  for (const name of reached) {
    for (const { byFunction } of indexes) {
      for (const inner of byFunction.get(name)?.flat() ?? []) reached.add(inner);
    }
  }
  return reached;
}

/** The outermost function that holds an offset. */
export function functionAt({ outline: { functions } }: Code, at: number): FunctionSpan | undefined {
  let [low, high] = [0, functions.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((functions[middle]?.end ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  const span = functions[low];
  return span && span.start <= at ? span : undefined;
}

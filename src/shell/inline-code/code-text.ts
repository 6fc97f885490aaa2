import { UNKNOWN } from "../../base/marks.ts";
import type { Language } from "../programs/interpreters.ts";

/** Code with its comments gone and each string replaced by `§n§`, so that data is not read as code. */
export interface Skeleton {
  code: string;
  strings: string[];
}

const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?`;
const TRIPLE = `""".*?(?:"""|$)|'''.*?(?:'''|$)`;
const TEMPLATE = "`[^`\\\\]*(?:\\\\.[^`\\\\]*)*`?";

function tokens(language: Language): RegExp {
  if (language === "python") {
    return new RegExp(`#[^\\n]*|\\b[rbfu]{1,2}(?=["'])|${TRIPLE}|${QUOTED}`, "gs");
  }
  // Perl's `s/a/b/` holds only data.
  const comment =
    language === "javascript"
      ? String.raw`//[^\n]*|/\*.*?(?:\*/|$)`
      : String.raw`(?<!\S)#[^\n]*|\bs/(?:(?:\\.|[^\\/\n]){0,200}/){2}|\bs(?:\{[^{}]*\}){2}`;
  return new RegExp(`${comment}|${TEMPLATE}|${QUOTED}`, "gs");
}

export function skeletonOf(source: string, language: Language): Skeleton {
  const strings: string[] = [];
  const code = source.replaceAll("§", "_").replace(tokens(language), (token) => {
    const [quote] = /^(?:"""|'''|["'`])/.exec(token) ?? [];
    if (!quote) return "";
    const text = token
      .slice(quote.length, -quote.length)
      .replace(/[$#]?\{[^{}]+\}/g, UNKNOWN)
      .replace(/\\(.)/g, (_, char: string) => (char === "n" ? "\n" : char));
    return `§${strings.push(text) - 1}§`;
  });
  return { code, strings };
}

const MAX_CALL = 600;

/** The arguments of the call whose name ends at this position, with or without parentheses. */
export function argumentsAt(code: string, position: number): string[] {
  const text = code.slice(position, position + MAX_CALL).replace(/^[ \t]*/, "");
  const enclosed = text.startsWith("(");
  const args = [""];
  let depth = 0;
  for (const char of text.slice(enclosed ? 1 : 0)) {
    if ("([{".includes(char)) depth += 1;
    else if (")]}".includes(char)) depth -= 1;
    if (depth < 0 || (!enclosed && depth === 0 && /[;\n]/.test(char))) break;
    args.push(char === "," && depth === 0 ? "" : args.pop() + char);
  }
  return args.map((arg) => arg.trim());
}

/** The expression before the dot at this position: `Path(§0§)` in `Path(§0§).unlink()`. */
export function receiverAt(code: string, position: number): string {
  const before = code.slice(Math.max(0, position - 120), position);
  return /(?:[\w$.]|\((?:[^()]|\([^()]*\))*\))+(?=\.$)/.exec(before)?.[0] ?? "";
}

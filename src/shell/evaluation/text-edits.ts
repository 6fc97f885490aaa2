import { isKnown, UNKNOWN } from "../../base/marks.ts";
import { hasWildcard, unescaped, wildcard } from "../../base/wildcard.ts";

type Edit = (value: string) => string;

const unknown: Edit = () => UNKNOWN;

/** A pattern with wildcards is tried on every part of the value. */
const MAX_SEARCHED = 64;

function cutsOf(value: string): number[] {
  return Array.from({ length: value.length + 1 }, (_, cut) => cut);
}

/** `${name#pattern}` and its three relatives. */
export function trimPattern(operator: string, pattern: string, replacement = ""): Edit {
  if (!isKnown(pattern)) return unknown;
  const matches = wildcard(pattern);
  const fromStart = operator.startsWith("#");
  return (value) => {
    const cuts = cutsOf(value).filter((cut) =>
      matches(fromStart ? value.slice(0, cut) : value.slice(cut)),
    );
    const cut = operator === "#" || operator === "%%" ? cuts[0] : cuts.at(-1);
    if (cut === undefined) return value;
    return fromStart ? replacement + value.slice(cut) : value.slice(0, cut) + replacement;
  };
}

/** `${name/pattern/text}` and its three relatives. Each takes the longest match. */
export function replacePattern(operator: string, pattern: string, replacement: string): Edit {
  if (operator === "/#") return trimPattern("##", pattern, replacement);
  if (operator === "/%") return trimPattern("%%", pattern, replacement);
  if (!isKnown(pattern)) return unknown;
  const matches = wildcard(pattern);
  const literal = hasWildcard(pattern) ? undefined : unescaped(pattern);
  const matchLength = (text: string): number => {
    if (literal !== undefined) return text.startsWith(literal) ? literal.length : 0;
    return (
      cutsOf(text)
        .reverse()
        .find((cut) => matches(text.slice(0, cut))) ?? 0
    );
  };
  return (value) => {
    if (literal === undefined && value.length > MAX_SEARCHED) return UNKNOWN;
    let result = "";
    for (let at = 0; at < value.length; ) {
      const length = matchLength(value.slice(at));
      result += length > 0 ? replacement : value.charAt(at);
      at += Math.max(length, 1);
      if (length > 0 && operator === "/") return result + value.slice(at);
    }
    return result;
  };
}

/** `${name^^}`, `${name,}` and their relatives, also spelled `${name@U}`, `@u` and `@L`. */
export function changeCase(operator: string, pattern: string): Edit {
  if (!/^[\^,UuL]/.test(operator) || !isKnown(pattern)) return unknown;
  const matches = wildcard(pattern || "?");
  const lowers = /^[,L]/.test(operator);
  const convert = (char: string): string => (lowers ? char.toLowerCase() : char.toUpperCase());
  const letters = /^[\^,u]$/.test(operator) ? /^./s : /./gs;
  return (value) => value.replace(letters, (char) => (matches(char) ? convert(char) : char));
}

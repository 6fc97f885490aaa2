import { runInNewContext } from "node:vm";
import { attempt, errorMessage } from "../base/errors.ts";

export type Matcher =
  | { kind: "all" }
  | { kind: "names"; names: string[] }
  | { kind: "regex"; regex: RegExp }
  | { kind: "invalid"; reason: string };

const PATIENCE_MS = 250;

/** The usual reading: nothing and `*` take all, `names` tells a list of exact names, and the rest is a regex. */
export function usualMatcher(
  text: string | undefined,
  { names, compile }: { names?: RegExp; compile?: (pattern: string) => RegExp } = {},
): Matcher {
  if (!text || text === "*") return { kind: "all" };
  if (!names?.test(text)) return regexMatcher(text, compile);
  const listed = text.split(/[|,]/).map((name) => name.trim());
  return { kind: "names", names: listed.filter(Boolean) };
}

/** `compile` throws on a pattern that the agent cannot take. */
export function regexMatcher(
  text: string,
  compile = (pattern: string): RegExp => new RegExp(pattern),
): Matcher {
  try {
    return { kind: "regex", regex: compile(text) };
  } catch (error) {
    return { kind: "invalid", reason: errorMessage(error).replace(/^.*: /s, "") };
  }
}

/** Whether a matcher takes any of these values. */
export function matchesAny(matcher: Matcher, values: readonly string[]): boolean {
  if (matcher.kind === "names") return values.some((value) => matcher.names.includes(value));
  if (matcher.kind !== "regex") return matcher.kind === "all";
  const { regex } = matcher;
  if (!/\)[*+?{]/.test(regex.source) && regex.source.split(/[*+?]/).length < 6) {
    return values.some((value) => regex.test(value));
  }
  // The pattern may be a stranger's, and one with nested or many repeats can backtrack forever.
  const test = "values.some((value) => regex.test(value))";
  return attempt(() => runInNewContext(test, { regex, values }, { timeout: PATIENCE_MS })) ?? false;
}

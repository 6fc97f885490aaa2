import { runInNewContext } from "node:vm";
import { attempt, errorMessage } from "../base/errors.ts";
import type { Agent } from "./agent.ts";

export type Matcher =
  | { kind: "all" }
  | { kind: "names"; names: string[] }
  | { kind: "regex"; regex: RegExp }
  | { kind: "invalid"; reason: string };

const PATIENCE_MS = 250;

export function readMatcher(agent: Agent, text: string | undefined): Matcher {
  if (!text || text === "*") return { kind: "all" };
  if (agent.exactMatcher.test(text)) {
    const names = text.split(/[|,]/).map((name) => name.trim());
    return { kind: "names", names: names.filter(Boolean) };
  }
  try {
    return { kind: "regex", regex: agent.compileMatcher(text) };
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
  // The pattern may be a stranger's, and one with nested or many repeats can backtrack for ever.
  const test = "values.some((value) => regex.test(value))";
  return attempt(() => runInNewContext(test, { regex, values }, { timeout: PATIENCE_MS })) ?? false;
}

/** A tool's name, and the others that a matcher may use for it. */
export function namesOfTool(agent: Agent, tool: string): string[] {
  return [tool, ...(Object.hasOwn(agent.tools, tool) ? (agent.tools[tool] ?? []) : [])];
}

export function toolNames(agent: Agent): string[] {
  return Object.keys(agent.tools).flatMap((tool) => namesOfTool(agent, tool));
}

/** All the names of the tool that goes by this one. */
export function synonymsOf(agent: Agent, name: string): string[] {
  const all = Object.keys(agent.tools).map((tool) => namesOfTool(agent, tool));
  return all.find((names) => names.includes(name)) ?? [name];
}

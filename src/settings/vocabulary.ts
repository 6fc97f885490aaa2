import type { Matcher } from "./matcher.ts";

/** The type of a setting. A list of strings gives the only values allowed. */
export type FieldType =
  | "any"
  | "string"
  | "url"
  | "boolean"
  | "object"
  | "list"
  | "strings"
  | "positive"
  | "whole"
  | "count"
  | readonly string[];

/** What an event is for. Agents have different names for these moments. */
export type Role =
  | "before-tool"
  | "after-tool"
  | "permission"
  | "prompt"
  | "stop"
  | "session-start"
  | "session-end"
  | "compaction";

export interface EventSpec {
  role?: Role;
  /** What a matcher is compared with, such as `tool_name`. Without it, matchers are ignored. */
  matches?: string;
  /** The values that the field is known to take. */
  values?: readonly string[];
  /** The field takes no other values. */
  closed?: boolean;
  /** Exit 2 stops what was about to happen. */
  blocks?: boolean;
  /** Exit 2 comes too late to stop anything, and its text goes to the model. */
  feedsBack?: boolean;
  /** Plain stdout becomes context for the model. */
  takesText?: boolean;
  /** `additionalContext` reaches the model. */
  takesContext?: boolean;
  /** The handler types that run here, if not all of the agent's. */
  types?: readonly string[];
  /** One malformed entry under this event drops the whole file. */
  strict?: boolean;
  /** Seconds, where the handler sets none and the agent's usual limit does not hold. */
  timeout?: number;
}

export interface HandlerSpec {
  required: Record<string, FieldType>;
  optional: Record<string, FieldType>;
  /** Keys that it ignores, and that are there for another agent which reads its files. */
  forGuests?: readonly string[];
}

/** The names that an agent's settings may use. */
export interface Vocabulary {
  /** As `--agent` takes it. */
  name: string;
  title: string;
  /** Of several events with one role, the usual one comes first. */
  events: Record<string, EventSpec>;
  handlers: Record<string, HandlerSpec>;
  /** Each tool, with the other names that a matcher may use for it. */
  tools: Record<string, readonly string[]>;
  /** Tells a matcher that is meant for MCP tools, where those are not named mcp__server__tool. */
  mcpTools?: RegExp;
  readMatcher(text: string | undefined, event: string): Matcher;
}

export function eventOf(agent: Vocabulary, name: string): EventSpec | undefined {
  return Object.hasOwn(agent.events, name) ? agent.events[name] : undefined;
}

export function handlerOf(agent: Vocabulary, type: unknown): HandlerSpec | undefined {
  const known = typeof type === "string" && Object.hasOwn(agent.handlers, type);
  return known ? agent.handlers[type] : undefined;
}

/** The agent's usual name for a moment. */
export function eventFor(agent: Vocabulary, role: Role): string | undefined {
  return Object.keys(agent.events).find((name) => eventOf(agent, name)?.role === role);
}

/** A tool's name, and the others that a matcher may use for it. */
export function namesOfTool(agent: Vocabulary, tool: string): string[] {
  return [tool, ...(Object.hasOwn(agent.tools, tool) ? (agent.tools[tool] ?? []) : [])];
}

export function toolNames(agent: Vocabulary): string[] {
  return Object.keys(agent.tools).flatMap((tool) => namesOfTool(agent, tool));
}

/** All the names of the tool that goes by this one. */
export function synonymsOf(agent: Vocabulary, name: string): string[] {
  const all = Object.keys(agent.tools).map((tool) => namesOfTool(agent, tool));
  return all.find((names) => names.includes(name)) ?? [name];
}

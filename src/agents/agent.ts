import type { Trigger } from "../runtime/triggers.ts";
import type { Wire } from "../runtime/wire.ts";
import type { Binding } from "./binding.ts";
import type { EntryShape } from "./entries.ts";
import type { Launch } from "./launch.ts";

export type AgentName = "claude" | "codex";

export type Scope = "user" | "project" | "local";

/** The type of a setting. A list of strings gives the only values allowed. */
export type FieldType =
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

export interface EventSpec {
  /** The payload field that a matcher is compared with. Without one, matchers are ignored. */
  matches?: string;
  /** The values that the field is known to take. */
  values?: readonly string[];
  /** It takes no others. */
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
}

/** How an agent finds, reads and runs hooks. */
export interface Agent {
  name: AgentName;
  title: string;
  /** `.claude`: its folder in a project. */
  folder: string;
  wire: Wire;
  /** Its own events for one of a recipe's triggers. */
  bind(trigger: Trigger): Binding[];
  /** The settings file of each scope that it has, within its folder. */
  files: Partial<Record<Scope, string>>;
  events: Record<string, EventSpec>;
  handlers: Record<string, HandlerSpec>;
  /** Top-level keys by dotted path. A wrong type in one drops the file. */
  settings: Record<string, FieldType>;
  /** Any other top-level key, a byte order mark, an empty file or a repeated key drops the file. */
  strictFile: boolean;
  /** `null` is as good as leaving a key out. */
  takesNull: boolean;
  /** Each tool, with the other names that a matcher may use for it. */
  tools: Record<string, readonly string[]>;
  /** A matcher made only of these characters is a list of exact names, and any other a regex. */
  exactMatcher: RegExp;
  /** Throws on a pattern that the agent cannot compile. */
  compileMatcher(pattern: string): RegExp;
  shell: string;
  /** The variable that holds the project's root while a hook runs. */
  projectVariable?: string;
  /** Identical handlers run once. */
  deduplicates: boolean;
  /** Hooks run only after the user has trusted each. */
  needsTrust: boolean;
  entries: EntryShape;
  launch: Launch;
}

export function eventOf(agent: Agent, name: string): EventSpec | undefined {
  return Object.hasOwn(agent.events, name) ? agent.events[name] : undefined;
}

export function handlerOf(agent: Agent, type: unknown): HandlerSpec | undefined {
  const known = typeof type === "string" && Object.hasOwn(agent.handlers, type);
  return known ? agent.handlers[type] : undefined;
}

export const GIT_ROOT = "$(git rev-parse --show-toplevel)";

/** How a command names the project's root in this agent. */
export function rootInShell({ projectVariable }: Agent): string {
  return projectVariable ? `$${projectVariable}` : GIT_ROOT;
}

/** What a command line ends in to be for this agent. With none, it is for Claude Code. */
export function agentFlag({ name }: Agent): string {
  return name === "claude" ? "" : ` --agent ${name}`;
}

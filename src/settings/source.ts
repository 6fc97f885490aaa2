import type { JsonObject } from "../base/json.ts";

import type { Edit, Node } from "./documents/tree.ts";
import { type EventSpec, eventOf, type Vocabulary } from "./vocabulary.ts";
import type { Workspace } from "./workspace.ts";

export type Scope = "user" | "project" | "local";

export type Origin = Scope | "managed" | "plugin" | "skill" | "agent";

/** A file in which an agent looks for hooks. */
export interface SourceFile {
  origin: Origin;
  /** For a skill, an agent or a plugin, the scope whose folder holds it. */
  scope?: Scope | undefined;
  file: string;
  format: "json" | "toml" | "frontmatter";
  pluginRoot?: string | undefined;
  /** In a file that lists several plugins, the name of the one that is meant. */
  entry?: string;
  /** The file is another agent's file, which this one loads too. */
  borrowed?: boolean;
  /** Why its hooks do not run in an ordinary session here, if they do not. */
  dormant?: string | undefined;
}

export interface Source extends SourceFile {
  agent: Host;
  text: string;
  root: Node | undefined;
  /** Every handler that could be made out, whether or not the agent would load it. */
  handlers: Handler[];
  faults: Fault[];
}

export interface Handler {
  source: Source;
  event: string;
  matcher: string | undefined;
  /** As written, or what the agent assumes without one. */
  type: string | undefined;
  fields: JsonObject;
  /** The field that holds the command line which this system runs. */
  commandKey: string;
  node: Node;
  /** What holds the matcher: its group or, in a flat list, the handler itself. */
  group: Node;
  /** The positions of its group within the event, and of itself within the group. */
  position: [group: number, handler: number];
  /** The fault for which the agent passes over this handler. */
  skippedFor: Fault | undefined;
}

/** An agent as the host of hooks: which of its handlers run, and how each is started. */
export interface Host extends Vocabulary {
  /** The shell that runs its commands, Windows aside. */
  shell: string;
  /** The variable that holds the project's root while a hook runs. */
  projectVariable?: string;
  /** The variables that tell a hook where it is, which only this agent's hooks can count on. */
  variables: readonly string[];
  invocation(workspace: Workspace, handler: Handler): Invocation;
  /** How long it waits for a handler. */
  secondsFor(handler: Handler): number;
  /** The variables that one of its settings files gives to every hook. */
  settingsEnv?(source: Source): Record<string, string>;
  /** The setting, among the files that it has loaded, that turns a source's hooks off. */
  offSwitch?(source: Source, loaded: Source[]): Switch | undefined;
  /** The agent runs only one of the handlers that have the same identity. */
  identity?(handler: Handler): string;
  /** Where the user reviews each hook before it runs. */
  review?: Review;
}

/** How an agent starts a command handler. */
export interface Invocation {
  /** The shell that reads the command, or nothing if the program is started directly. */
  shell: "posix" | "powershell" | undefined;
  argv: string[];
  cwd: string;
  /** The variables that the agent itself sets. */
  variables: Record<string, string>;
}

/** A setting that turns hooks off. */
export interface Switch {
  source: Source;
  node: Node;
  /** As it is written: `"disableAllHooks": true`. */
  text: string;
}

export type Trust = "trusted" | "untrusted" | "changed" | "disabled";

export interface Review {
  /** Where in the agent that is done: `/hooks`. */
  place: string;
  /** What a review is kept under. A hook whose key changes needs a new one. */
  keyOf(handler: Handler): string;
  /** Nothing when this machine has no records to judge by, as in CI. */
  trustOf(handler: Handler, sources: Source[]): Trust | undefined;
}

export const FAULT_RULES = [
  "unreadable-file",
  "syntax-error",
  "json-comment",
  "trailing-comma",
  "byte-order-mark",
  "duplicate-key",
  "wrong-type",
  "event-outside-hooks",
  "unknown-event",
  "unknown-key",
  "missing-field",
  "unsupported-handler",
] as const;

/** The agent drops the whole file, or some hook never runs, or it is only suspect, or all works. */
export type Cost = "drops-file" | "never-runs" | "suspect" | "none";

/** Something that the agent's loader would stumble on. */
export interface Fault {
  rule: (typeof FAULT_RULES)[number];
  offset: number;
  message: string;
  fix: string;
  effect: Cost;
  /** The one right way to fix it, where there is one. */
  repair?: Edit | undefined;
}

export function specOf({ source, event }: Handler): EventSpec {
  return eventOf(source.agent, event) ?? {};
}

export function droppingFault(source: Source): Fault | undefined {
  return source.faults.find((fault) => fault.effect === "drops-file");
}

/** The command line, or whatever stands for it in another type of handler. */
export function describeHandler({ type, fields, commandKey }: Handler): string {
  const args = Array.isArray(fields.args) ? ` ${JSON.stringify(fields.args)}` : "";
  const tool = fields.server === undefined ? undefined : `${fields.server}/${fields.tool}`;
  const named = type === "command" ? fields[commandKey] : (fields.url ?? fields.prompt ?? tool);
  const text = named ?? fields.command ?? "";
  return (typeof text === "string" ? text : JSON.stringify(text)) + args;
}

/** Handlers with equal identities run once. */
export function identityOf(handler: Handler): unknown {
  return (handler.type === "command" && handler.source.agent.identity?.(handler)) || handler;
}

export function isSettings({ origin }: SourceFile): boolean {
  return origin !== "plugin" && origin !== "skill" && origin !== "agent";
}

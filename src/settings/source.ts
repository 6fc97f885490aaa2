import type { Agent, Scope } from "../agents/agent.ts";
import type { JsonObject } from "../base/json.ts";
import type { Edit, Node } from "../documents/tree.ts";

export type Origin = Scope | "managed" | "plugin" | "skill" | "agent";

/** A file in which an agent looks for hooks. */
export interface SourceFile {
  agent: Agent;
  origin: Origin;
  /** For a skill, an agent or a plugin, the scope whose folder holds it. */
  scope?: Scope | undefined;
  file: string;
  format: "json" | "toml" | "frontmatter";
  pluginRoot?: string | undefined;
  /** Why its hooks do not run in an ordinary session here, if they do not. */
  dormant?: string | undefined;
}

export interface Source extends SourceFile {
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
  fields: JsonObject;
  node: Node;
  group: Node;
  /** The positions of its group within the event, and of itself within the group. */
  position: [group: number, handler: number];
  /** The fault for which the agent passes over this handler. */
  skippedFor: Fault | undefined;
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

/** Something that the agent's loader would stumble on. */
export interface Fault {
  rule: (typeof FAULT_RULES)[number];
  offset: number;
  message: string;
  fix: string;
  /** The agent drops the whole file, or some hook never runs, or it is only suspect. */
  effect: "drops-file" | "never-runs" | "suspect";
  /** The one right way to mend it, where there is one. */
  repair?: Edit | undefined;
}

export function droppingFault(source: Source): Fault | undefined {
  return source.faults.find((fault) => fault.effect === "drops-file");
}

/** The command line, or whatever stands for it in another type of handler. */
export function describeHandler({ fields }: Pick<Handler, "fields">): string {
  const args = Array.isArray(fields.args) ? ` ${JSON.stringify(fields.args)}` : "";
  const tool = fields.server === undefined ? undefined : `${fields.server}/${fields.tool}`;
  const named = fields.type === "command" ? fields.command : (fields.url ?? fields.prompt ?? tool);
  const text = named ?? fields.command ?? "";
  return (typeof text === "string" ? text : JSON.stringify(text)) + args;
}

export function isSettings({ origin }: SourceFile): boolean {
  return origin !== "plugin" && origin !== "skill" && origin !== "agent";
}

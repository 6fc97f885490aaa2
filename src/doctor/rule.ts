import type { Recipe } from "../../recipes/recipe.ts";
import type { Agent } from "../agents/agent.ts";
import { type Edit, member } from "../documents/tree.ts";
import type { Installed } from "../install/inspect.ts";
import type { Handler, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { HookCommand } from "./commands.ts";

/** An error is certain, a warning is fragile or inferred, and info never fails a run. */
export type Severity = "error" | "warning" | "info";

export interface Place {
  file: string;
  text: string;
  offset: number;
}

export type Repair =
  | { kind: "edit"; source: Source; edit: Edit }
  | { kind: "executable"; path: string; text: string }
  | { kind: "reinstall"; installed: Installed };

export interface Report {
  severity: Severity;
  at: Place;
  message: string;
  fix: string;
  repair?: Repair | undefined;
}

/** All that the rules look at, read once. */
export interface Subject {
  workspace: Workspace;
  agents: Agent[];
  /** The sources to report on. */
  sources: Source[];
  /** Those of every scope, for what one does to another. */
  allSources: Source[];
  /** The handlers under events that the agent knows. */
  handlers: Handler[];
  commands: HookCommand[];
  installed: Installed[];
  allInstalled: Installed[];
  /** What `--require` asks for, and whether `--agent` said of whom. */
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
  /** Whether files of this scope are to be reported on. */
  covers(scope: "user" | "project"): boolean;
}

export interface Rule {
  name: string;
  /** One line, for the docs and for SARIF. */
  summary: string;
  check(subject: Subject): Report[] | Promise<Report[]>;
}

export function inSource({ file, text }: Source, offset: number): Place {
  return { file, text, offset };
}

/** The place of one of a handler's keys, or of the handler if it has no such key. */
export function atField({ source, node, group }: Handler, key: string): Place {
  return inSource(source, (member(key === "matcher" ? group : node, key) ?? node).start);
}

export function atEntry({ handlers, site }: Installed): Place {
  const [handler] = handlers;
  return handler ? atField(handler, "command") : { file: site.settings, text: "", offset: 0 };
}

/** An edit to a source, unless it is a file that the user does not keep. */
export function editRepair(source: Source, edit: Edit | undefined): Repair | undefined {
  const isOthers = source.origin === "managed" || (source.pluginRoot && !source.scope);
  return edit && !isOthers && source.format !== "toml" ? { kind: "edit", source, edit } : undefined;
}

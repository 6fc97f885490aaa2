import type { Agent } from "../agents/agent.ts";
import { atField, type Finding, type Place } from "../checks/finding.ts";
import type { Installed } from "../install/inspect.ts";
import type { Recipe } from "../runtime/recipe.ts";
import type { Handler, Scope, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { HookCommand } from "./commands.ts";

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
  covers(scope: Scope): boolean;
}

export interface Rule {
  name: string;
  /** One line, for the docs and for SARIF. */
  summary: string;
  check(subject: Subject): Finding[] | Promise<Finding[]>;
}

export function atEntry({ handlers, site }: Installed): Place {
  const [handler] = handlers;
  return handler ? atField(handler, "command") : { file: site.settings, text: "", offset: 0 };
}

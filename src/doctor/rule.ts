import type { Agent } from "../agents/agent.ts";
import type { Installed } from "../install/installed.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Handler, Scope, Source } from "../settings/source.ts";
import { specOf } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Finding, Place } from "./finding.ts";
import { atField } from "./finding.ts";
import type { Hook } from "./hook.ts";

/** All that rules look at, read once. An agent's own rules are given only that agent's part. */
export interface Subject {
  workspace: Workspace;
  agents: Agent[];
  /** The sources to report on. */
  sources: Source[];
  /** The sources of every scope, for what one does to another. */
  allSources: Source[];
  /** The handlers under events that the agent knows. */
  handlers: Handler[];
  /** The handlers that run a command. */
  hooks: Hook[];
  installed: Installed[];
  allInstalled: Installed[];
  /** What `--require` asks for, and whether `--agent` said of whom. */
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
  /** Whether files of this scope are to be reported on. */
  covers(scope: Scope): boolean;
}

export interface Rule {
  /** Several agents may each have a rule of one name. */
  name: string;
  /** One line, for SARIF. */
  summary: string;
  check(subject: Subject): Finding[] | Promise<Finding[]>;
}

export function atEntry({ handlers, site }: Installed): Place {
  const handler = handlers.find((each) => specOf(each).role === "before-tool") ?? handlers[0];
  return handler
    ? atField(handler, handler.commandKey)
    : { file: site.settings, text: "", offset: 0 };
}

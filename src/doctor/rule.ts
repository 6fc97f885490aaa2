import type { Agent } from "../agents/agent.ts";
import { atField, type Place } from "../checks/finding.ts";
import type * as checks from "../checks/rule.ts";
import type { Installed } from "../install/inspect.ts";
import type { Recipe } from "../runtime/recipe.ts";

/** Rules that hold for every agent also see the agents, and what hookkit has installed. */
export interface Subject extends checks.Subject {
  agents: Agent[];
  installed: Installed[];
  allInstalled: Installed[];
  /** What `--require` asks for, and whether `--agent` said of whom. */
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
}

export type Rule = checks.Rule<Subject>;

export function atEntry({ handlers, site }: Installed): Place {
  const [handler] = handlers;
  return handler
    ? atField(handler, handler.commandKey)
    : { file: site.settings, text: "", offset: 0 };
}

import { RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import { AGENTS, DEFAULT_AGENT, otherAgents } from "../agents/index.ts";
import { UsageError } from "../base/errors.ts";
import { named } from "../base/suggest.ts";
import { knownRecipes } from "../install/snapshot.ts";
import type { Recipe } from "../run/recipe.ts";
import { eventMeant } from "../settings/names.ts";
import type { Scope } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";
import type { Workspace } from "../settings/workspace.ts";

/** The flags that several commands share. */
export interface Flags {
  scope?: Scope;
  agent?: string[];
  all?: boolean;
  dryRun?: boolean;
  force?: boolean;
  json?: boolean;
  yes?: boolean;
}

/** `all` stands for the built-in recipes. */
export function recipesNamed(workspace: Workspace, names: string[], all = false): Recipe[] {
  const isBuiltIn = names.every((name) => RECIPES.some((recipe) => recipe.name === name));
  const recipes = named("recipe", isBuiltIn ? RECIPES : knownRecipes(workspace), names);
  if (all && recipes.length > 0) throw new UsageError("Give recipe names or --all, not both.");
  return all ? RECIPES : recipes;
}

/** The agents that `--agent` names, or else the default for the command. */
export function agentsNamed({ agent }: Flags, fallback: "default" | "all"): Agent[] {
  if (agent) return named("agent", AGENTS, agent);
  return fallback === "all" ? AGENTS : [DEFAULT_AGENT];
}

export function requireEvent(agent: Agent, name: string): void {
  if (eventOf(agent, name)) return;
  const events = Object.keys(agent.events);
  const { meant } = eventMeant(agent, name, otherAgents(agent));
  const hint = meant ? `Did you mean ${meant}?` : `Its events: ${events.join(", ")}.`;
  throw new UsageError(`${agent.title} has no event "${name}". ${hint}`);
}

export function canPrompt({ json }: Flags): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY && !json);
}

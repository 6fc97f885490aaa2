import { RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import { AGENTS, DEFAULT_AGENT, otherAgents } from "../agents/index.ts";
import { UsageError } from "../base/refusal.ts";
import { didYouMean } from "../base/suggest.ts";
import type { Recipe } from "../run/recipe.ts";
import { eventMeant } from "../settings/names.ts";
import type { Scope } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";

/** The flags that several commands share. */
export interface Flags {
  scope?: Scope;
  agent?: string[];
  all?: boolean;
  dryRun?: boolean;
  force?: boolean;
  json?: boolean;
}

function named<Item extends { name: string }>(
  what: string,
  items: Item[],
  names: string[],
): Item[] {
  return [...new Set(names)].map((name) => {
    const item = items.find((candidate) => candidate.name === name);
    if (item) return item;
    const hint = didYouMean(
      name,
      items.map((candidate) => candidate.name),
    );
    throw new UsageError(`There is no ${what} "${name}". ${hint}`);
  });
}

export function recipesNamed(names: string[], all = false): Recipe[] {
  const recipes = named("recipe", RECIPES, names);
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

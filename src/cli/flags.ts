import { RECIPES } from "../../recipes/index.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { type Agent, eventOf, type Scope } from "../agents/agent.ts";
import { AGENTS, otherAgents } from "../agents/index.ts";
import { UsageError } from "../base/refusal.ts";
import { didYouMean, nearMiss } from "../base/suggest.ts";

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
export function agentsNamed({ agent }: Flags, fallback: "claude" | "all"): Agent[] {
  if (!agent && fallback === "all") return AGENTS;
  return named("agent", AGENTS, agent ?? [fallback]);
}

export function requireEvent(agent: Agent, name: string): void {
  if (eventOf(agent, name)) return;
  const events = Object.keys(agent.events);
  const isOthers = otherAgents(agent).some((other) => eventOf(other, name));
  const meant = !isOthers && nearMiss(name, events);
  const hint = meant ? `Did you mean ${meant}?` : `Its events: ${events.join(", ")}.`;
  throw new UsageError(`${agent.title} has no event "${name}". ${hint}`);
}

export function canPrompt({ json }: Flags): boolean {
  return Boolean(process.stdin.isTTY && process.stderr.isTTY && !json);
}

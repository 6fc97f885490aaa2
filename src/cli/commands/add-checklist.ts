import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/index.ts";
import { SCOPES, sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { UsageError } from "../../base/errors.ts";
import { findInstalled } from "../../install/installed.ts";
import { readProjectFacts } from "../../install/project-facts.ts";
import { fitOf } from "../../install/proposal.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Scope } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags } from "../flags.ts";

export interface AddChoice {
  recipes: Recipe[];
  agents: Agent[];
  scope: Scope | undefined;
}

/** Asks for the recipes, and then for whatever the flags leave open. */
export async function askWhatToAdd(workspace: Workspace, flags: Flags): Promise<AddChoice> {
  if (!canPrompt(flags)) {
    const known = RECIPES.map(({ name }) => name).join(", ");
    throw new UsageError(`Name the recipes to add, or use --all. The recipes: ${known}.`);
  }
  const { pickAgents, pickRecipes } = await import("../prompts.ts");
  const known = agentsNamed(flags, "all");
  const facts = await readProjectFacts(workspace);
  const installed = findInstalled(
    workspace,
    sitesOf(workspace, known),
    await loadSources(workspace, known),
  );
  const options = RECIPES.map((recipe) => {
    const scopes = installed
      .filter((found) => found.recipe === recipe)
      .map(({ site }) => site.scope);
    const note =
      scopes.length > 0
        ? `installed: ${[...new Set(scopes)].join(", ")}`
        : fitOf(recipe, facts, installed).note;
    return { recipe, note };
  });
  const recipes = await pickRecipes("Which recipes?", options);

  const possible = AGENTS.filter(({ files }) => !flags.scope || files[flags.scope]);
  const agents = flags.agent ? known : await pickAgents(possible, [...facts.agents.keys()]);
  return { recipes, agents, scope: flags.scope ?? (await askScope(workspace, recipes, agents)) };
}

async function askScope(
  workspace: Workspace,
  recipes: Recipe[],
  agents: Agent[],
): Promise<Scope | undefined> {
  const sites = sitesOf(workspace, agents);
  const usual = [...new Set(recipes.map(({ scope }) => scope))];
  const open = [...new Set([...usual, ...SCOPES])].filter(
    (scope) => sites.filter((site) => site.scope === scope).length === agents.length,
  );
  if (open.length === 1) return open[0];
  const mixed = usual.length > 1 && usual.every((scope) => open.includes(scope));
  const { pickScope } = await import("../prompts.ts");
  return pickScope("For whom?", open, mixed ? "each recipe's usual scope" : undefined);
}

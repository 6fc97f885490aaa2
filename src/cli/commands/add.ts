import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/index.ts";
import { SCOPES, sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { UsageError } from "../../base/refusal.ts";
import { assign, planAssignments } from "../../install/assign.ts";
import { cautions } from "../../install/cautions.ts";
import { findInstalled } from "../../install/inspect.ts";
import { parseEdits } from "../../install/option-edits.ts";
import type { Plan } from "../../install/plan.ts";
import { transact } from "../../install/transact.ts";
import type { Recipe } from "../../runtime/recipe.ts";
import type { Scope, Source } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags, recipesNamed } from "../flags.ts";
import { report } from "../report.ts";
import { printSite } from "./add-text.ts";

export interface AddFlags extends Flags {
  set?: string[];
}

export async function add(workspace: Workspace, names: string[], flags: AddFlags): Promise<number> {
  const agents = agentsNamed(flags, "default");
  const named = recipesNamed(names, flags.all);
  const sources = await loadSources(workspace, agents);
  const { recipes, scope } =
    named.length > 0
      ? { recipes: named, scope: flags.scope }
      : await ask(workspace, agents, sources, flags);
  const edits = parseEdits(flags.set ?? [], recipes, flags.all);
  const work = assign(workspace, {
    requests: recipes.map((recipe) => ({ recipe, edits: edits.get(recipe) ?? [] })),
    agents,
    scope,
    mayBeSkipped: names.length === 0,
    followers: flags.agent ? [] : AGENTS.filter((agent) => !agents.includes(agent)),
  });
  const makePlan = (): Plan => planAssignments(workspace, work, flags.force ?? false);
  const plan = await transact(makePlan, flags.dryRun ?? false);

  const sites = [...new Set(plan.results.map(({ site }) => site))];
  plan.warnings.push(...(await cautions(workspace, sites, plan)));
  await report(workspace, plan, flags, () => {
    for (const site of sites) printSite(workspace, site, plan, sources, flags.dryRun ?? false);
  });
  return 0;
}

async function ask(
  workspace: Workspace,
  agents: Agent[],
  sources: Source[],
  flags: Flags,
): Promise<{ recipes: Recipe[]; scope: Scope | undefined }> {
  if (!canPrompt(flags)) {
    const known = RECIPES.map(({ name }) => name).join(", ");
    throw new UsageError(`Name the recipes to add, or use --all. The recipes: ${known}.`);
  }
  const { pickRecipes, pickScope } = await import("../prompts.ts");
  const sites = sitesOf(workspace, agents);
  const installed = findInstalled(workspace, sites, sources);
  const recipes = await pickRecipes("Which recipes?", RECIPES, (recipe) =>
    installed.filter((found) => found.recipe === recipe).map(({ site }) => site.scope),
  );
  if (flags.scope) return { recipes, scope: flags.scope };

  const usual = [...new Set(recipes.map(({ scope }) => scope))];
  const open = [...new Set([...usual, ...SCOPES])].filter(
    (scope) => sites.filter((site) => site.scope === scope).length === agents.length,
  );
  if (open.length === 1) return { recipes, scope: open[0] };
  const mixed = usual.length > 1 && usual.every((scope) => open.includes(scope));
  const each = mixed ? "each recipe's usual scope" : undefined;
  return { recipes, scope: await pickScope("For whom?", open, each) };
}

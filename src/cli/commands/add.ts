import { AGENTS } from "../../agents/index.ts";
import { sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { assign, planAssignments } from "../../install/assign.ts";
import { cautions } from "../../install/cautions.ts";
import { parseEdits } from "../../install/option-edits.ts";
import type { Plan, Result } from "../../install/plan.ts";
import { runnerPrefix } from "../../install/project-facts.ts";
import { transact } from "../../install/transact.ts";
import type { Source } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import { report } from "../report.ts";
import { askWhatToAdd } from "./add-checklist.ts";
import { otherHooksAt, printSite } from "./add-text.ts";

export interface AddFlags extends Flags {
  set?: string[];
}

export async function add(workspace: Workspace, names: string[], flags: AddFlags): Promise<number> {
  const named = recipesNamed(names, flags.all);
  const { recipes, agents, scope } =
    named.length > 0
      ? { recipes: named, agents: agentsNamed(flags, "default"), scope: flags.scope }
      : await askWhatToAdd(workspace, flags);
  const sources = await loadSources(workspace, agents);
  const edits = parseEdits(flags.set ?? [], recipes, flags.all);
  const work = assign(workspace, {
    requests: recipes.map((recipe) => ({ recipe, edits: edits.get(recipe) ?? [] })),
    agents,
    scope,
    mayBeSkipped: names.length === 0,
    followers: flags.agent ? [] : AGENTS.filter((agent) => !agents.includes(agent)),
  });
  const dryRun = flags.dryRun ?? false;
  const makePlan = (): Plan => planAssignments(workspace, work, flags.force ?? false);
  const plan = await transact(makePlan, dryRun);

  const sites = [...new Set(plan.results.map(({ site }) => site))];
  plan.warnings.push(
    ...(await cautions(workspace, sites, plan)),
    ...(await overlapNotes(workspace, sources, plan.results)),
  );
  const prefix = await runnerPrefix(workspace);
  await report(workspace, plan, flags, () => {
    for (const site of sites) printSite(workspace, site, plan, { before: sources, dryRun, prefix });
  });
  return 0;
}

/** Names the user's own hooks that a new recipe makes needless. */
async function overlapNotes(
  workspace: Workspace,
  sources: Source[],
  results: Result[],
): Promise<string[]> {
  const added = results.filter(({ status }) => status === "added");
  const sites = sitesOf(workspace, [...new Set(added.map(({ site }) => site.agent))]);
  // Reading hooks takes all of doctor's code, which most runs can do without.
  if (!sites.some((site) => otherHooksAt(site, sources) > 0)) return [];

  const overlaps = await (await import("./doctor.ts")).overlaps(workspace);
  return overlaps.flatMap(({ agent, place, betters, doesMore }) =>
    betters.flatMap(({ recipe, alike, why }) => {
      const names = added
        .filter(({ site }) => site.agent.name === agent)
        .map((each) => each.recipe.name);
      const name = [recipe, ...alike].find((each) => names.includes(each));
      if (!name) return [];
      const reason = name === recipe ? `, which ${why}` : "";
      const next = doesMore
        ? "Both will run."
        : "Both will run until you take it out, as `hookkit init --replace` does.";
      return `Your hook at ${place} overlaps with ${name}${reason}. ${next}`;
    }),
  );
}

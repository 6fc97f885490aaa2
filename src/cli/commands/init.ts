import { RECIPES } from "../../../recipes/index.ts";
import { AGENTS } from "../../agents/index.ts";
import { sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { cautions } from "../../install/cautions.ts";
import { findInstalled } from "../../install/installed.ts";
import { parseEdits } from "../../install/option-edits.ts";
import type { Overlap } from "../../install/overlap.ts";
import { joinPlans } from "../../install/plan/plan.ts";
import { planSubfolders, siteBelow } from "../../install/plan/subfolders.ts";
import { readProjectFacts } from "../../install/project-facts.ts";
import {
  type Choice,
  fitOf,
  hookDoing,
  type ProjectState,
  planChoice,
} from "../../install/proposal.ts";
import { transact } from "../../install/transact.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags } from "../flags.ts";
import { print, printJson, safe, warn } from "../output.ts";
import { planJson } from "../report.ts";
import {
  findingsJson,
  printEnding,
  printFindings,
  printProposal,
  printResults,
} from "./init-text.ts";
import { uncovered } from "./subfolders.ts";

export interface InitFlags extends Flags {
  set?: string[];
  replace?: boolean;
}

export async function init(workspace: Workspace, flags: InitFlags): Promise<number> {
  const doctor = await import("./doctor.ts");
  const situation = await look(workspace, flags, await doctor.overlaps(workspace));
  const asks = !flags.yes && canPrompt(flags);
  const dryRun = flags.dryRun === true || !(flags.yes || asks);
  if (!flags.json) printFindings(situation);

  const proposal = propose(situation, flags);
  const choice = asks ? await ask(workspace, situation, proposal, flags) : proposal;
  const first = await transact(() => planChoice(workspace, choice, situation, flags.scope), dryRun);
  const below = first.results
    .flatMap(({ site }) => (site.scope === "project" && siteBelow(workspace, site.agent)) || [])
    .slice(0, 1);
  const covering = await transact(
    () => joinPlans(below.map((site) => planSubfolders(workspace, site, true))),
    dryRun,
  );
  const plan = joinPlans([first, covering]);
  plan.results = plan.results.filter(({ status }) => status === "added");
  if (!flags.json && dryRun && !flags.dryRun) {
    await printProposal(workspace, situation, plan, choice, flags);
    return 0;
  }

  const sites = [...new Set(plan.results.map(({ site }) => site))];
  const inProject = sites.filter(({ scope }) => scope === "project").map(({ agent }) => agent);
  plan.warnings.push(...uncovered(workspace, inProject));
  plan.warnings.push(...(await cautions(workspace, sites, plan)));
  const verdict = dryRun ? undefined : await doctor.checkup(workspace);
  if (flags.json) {
    const counts = verdict ? { errors: verdict.errors, warnings: verdict.warnings } : null;
    printJson({
      ...planJson(workspace, plan, dryRun),
      ...findingsJson(situation, choice),
      doctor: counts,
    });
    return 0;
  }
  if (dryRun) (await import("../diff.ts")).printPlan(workspace, plan);
  printResults(workspace, situation, plan, choice, dryRun);
  for (const { settings } of covering.files.length > 0 ? below : []) {
    print(
      `  ${dryRun ? "Would cover" : "Covered"} sessions in subfolders, for you, in ${safe(shown(workspace, settings))}`,
    );
  }
  plan.warnings.forEach(warn);
  if (verdict) await printEnding(workspace, plan, verdict);
  return 0;
}

async function look(
  workspace: Workspace,
  flags: Flags,
  overlaps: Overlap[],
): Promise<ProjectState> {
  const agents = agentsNamed(flags, "all");
  const found = await readProjectFacts(workspace);
  const named = new Map(agents.map((agent) => [agent, "--agent"]));
  const facts = flags.agent ? { ...found, agents: named } : found;
  const sites = sitesOf(workspace, agents, flags.scope);
  const names = [...facts.agents.keys()].map(({ name }) => name);
  const formatters = facts.formatters.map((name) => name.toLowerCase());
  const runsOtherFormatter = ({ replacements }: Overlap): boolean =>
    replacements.some((better) => better.formatters?.some((name) => !formatters.includes(name)));
  return {
    facts,
    installed: findInstalled(workspace, sites, await loadSources(workspace, AGENTS)),
    overlaps: overlaps
      .filter(({ agent, scope }) => names.includes(agent) && scope === (flags.scope ?? scope))
      .map((overlap) => ({
        ...overlap,
        doesMore: overlap.doesMore || runsOtherFormatter(overlap),
      })),
  };
}

function propose({ facts, installed, overlaps }: ProjectState, flags: InitFlags): Choice {
  const inUse = [...facts.agents.keys()];
  const withScope = inUse.filter(({ files }) => !flags.scope || files[flags.scope]);
  // In the user scope, a recipe would run the code of every repository that the user opens.
  const isSafe = ({ options }: Recipe): boolean =>
    flags.scope !== "user" || !("outsideSandbox" in options);
  const recipes = RECIPES.filter(
    (recipe) => fitOf(recipe, facts, installed).isProposed && isSafe(recipe),
  );
  return {
    leftToHooks: recipes,
    edits: parseEdits(flags.set ?? [], recipes),
    // An agent that lacks the scope is passed over, unless the user named it or there is no other.
    agents: flags.agent || withScope.length === 0 ? inUse : withScope,
    recipes,
    replaced: overlaps.filter(({ doesMore }) => flags.replace && !doesMore),
  };
}

async function ask(
  workspace: Workspace,
  situation: ProjectState,
  proposal: Choice,
  flags: Flags,
): Promise<Choice> {
  const { facts, installed, overlaps } = situation;
  const { pickAgents, pickOverlaps, pickRecipes } = await import("../prompts.ts");
  const possible = AGENTS.filter((agent) =>
    sitesOf(workspace, [agent]).some(({ scope }) => scope === (flags.scope ?? "project")),
  );
  const agents =
    flags.agent || possible.length === 0
      ? proposal.agents
      : await pickAgents(possible, proposal.agents);

  const isMissing = (recipe: Recipe): boolean =>
    agents.some(
      (agent) => !installed.some((found) => found.recipe === recipe && found.site.agent === agent),
    );
  const hooksDoing = (recipe: Recipe): Overlap[] =>
    agents.flatMap((agent) => hookDoing(recipe, agent, overlaps, proposal.replaced) ?? []);
  const options = RECIPES.filter(isMissing)
    .map((recipe) => {
      const hooks = hooksDoing(recipe);
      const isDone = hooks.length === agents.length;
      return {
        recipe,
        note: isDone
          ? `your hook at ${hooks[0]?.place} does this`
          : fitOf(recipe, facts, installed).note,
        checked: proposal.recipes.includes(recipe) && !isDone,
      };
    })
    .sort((a, b) => Number(b.checked) - Number(a.checked));
  const recipes = options.length > 0 ? await pickRecipes("Which recipes?", options, false) : [];

  const offered = overlaps.filter(
    ({ agent, doesMore }) => !doesMore && agents.some(({ name }) => name === agent),
  );
  const replaced = offered.length > 0 ? await pickOverlaps(offered, proposal.replaced) : [];
  const leftToHooks = options.filter(({ checked }) => checked).map(({ recipe }) => recipe);
  return { ...proposal, agents, recipes, replaced, leftToHooks };
}

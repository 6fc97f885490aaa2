import { relative } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import type { Recipe } from "../../../recipes/recipe.ts";
import type { Agent } from "../../agents/agent.ts";
import { bindingsOf } from "../../agents/binding.ts";
import { SCOPES, type Site, siteOf, sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { isInside, isLink, upward } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { realPath } from "../../base/real-path.ts";
import { UsageError } from "../../base/refusal.ts";
import { plural } from "../../base/text.ts";
import { cautions } from "../../install/cautions.ts";
import { scriptNamedBy } from "../../install/command-line.ts";
import { planExclude } from "../../install/git-ignore.ts";
import { findInstalled } from "../../install/inspect.ts";
import { describeOptions, parseSettings } from "../../install/option-values.ts";
import { bundledScript } from "../../install/package-files.ts";
import { joinPlans, type Plan, type Result } from "../../install/plan.ts";
import { planAdd } from "../../install/plan-add.ts";
import { takeSnapshot } from "../../install/snapshot.ts";
import { transact } from "../../install/transact.ts";
import { withDefaults } from "../../runtime/options.ts";
import type { Scope, Source } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags, recipesNamed } from "../flags.ts";
import { paint, print, safe, shellWord, wrap } from "../output.ts";
import { report, testLine } from "../report.ts";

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
  const settings = parseSettings(flags.set ?? [], recipes);

  const work = agents.flatMap((agent) =>
    SCOPES.flatMap((candidate) => {
      const requests = recipes
        .filter((recipe) => (scope ?? recipe.scope) === candidate)
        .map((recipe) => ({
          recipe,
          script: bundledScript(recipe),
          set: settings.get(recipe) ?? {},
        }));
      return requests.length > 0 ? { site: siteOf(workspace, agent, candidate), requests } : [];
    }),
  );
  const makePlan = (): Plan =>
    joinPlans(
      work.flatMap(({ site, requests }) => {
        const plan = planAdd(takeSnapshot(workspace, site), requests, flags.force ?? false);
        return [planExclude(workspace, site, plan), plan];
      }),
    );
  const plan = await transact(makePlan, flags.dryRun ?? false);

  const sites = work.map(({ site }) => site);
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

function printSite(
  workspace: Workspace,
  site: Site,
  plan: Plan,
  before: Source[],
  dryRun: boolean,
): void {
  const file = safe(shown(workspace, site.settings));
  const results = plan.results.filter((result) => result.site === site);
  const others = before
    .find((source) => source.file === site.settings)
    ?.handlers.filter((handler) => !scriptNamedBy(site, handler)).length;

  results.forEach((result, index) => {
    const { name } = result.recipe;
    const untouched = others && index === 0 ? ` (${plural(others, "other hook")} untouched)` : "";
    const headline = {
      added: `${dryRun ? "Would add" : "Added"} ${name} to ${file}${untouched}`,
      updated: `${dryRun ? "Would update" : "Updated"} ${name} in ${file}`,
    }[result.status as string];
    if (!headline) print(`${paint.dim("·")} ${name} is already in ${file}. Nothing changed.`);
    else print(`${paint.green("✓")} ${wrap(headline, 2)}`, ...details(result, dryRun));
  });

  const changed = results.some(({ status }) => status !== "unchanged");
  if (site.scope !== "project" || !changed || dryRun) return;
  const paths = [site.settings, site.folder].flatMap((path) => {
    // git adds nothing beyond a link, so it needs the link and the place that it leads to.
    const link = upward(path).findLast((part) => isInside(part, workspace.project) && isLink(part));
    const both = link ? [link, realPath(path)] : [path];
    return both
      .filter((part) => isInside(part, workspace.project))
      .map((part) => shellWord(forwardSlashes(relative(workspace.cwd, part))));
  });
  print(
    `  Share ${results.length > 1 ? "them" : "it"}: ${paint.cyan(safe(`git add ${[...new Set(paths)].join(" ")}`))}`,
  );
}

function details({ recipe, site, options }: Result, dryRun: boolean): string[] {
  const set = describeOptions(options).map(shellWord).join(" ");
  const [group] = bindingsOf(site.agent, recipe, withDefaults(recipe.options, options));
  return [
    `  ${wrap(`${recipe.summary}.`, 2)}`,
    ...(set ? [`  Options: ${wrap(safe(set), 11)}`] : []),
    ...(group && !dryRun
      ? [`  Try it: ${paint.cyan(testLine(site.agent, group.event, recipe.trial))}`]
      : []),
  ];
}

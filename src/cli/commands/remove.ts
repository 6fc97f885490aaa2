import { RECIPES } from "../../../recipes/index.ts";
import type { Recipe } from "../../../recipes/recipe.ts";
import { sitesOf } from "../../agents/sites.ts";
import { kindOf } from "../../base/files.ts";
import { Refusal, UsageError } from "../../base/refusal.ts";
import { planExclude } from "../../install/git-ignore.ts";
import { joinPlans, type Plan } from "../../install/plan.ts";
import { planRemove } from "../../install/plan-remove.ts";
import { takeSnapshot } from "../../install/snapshot.ts";
import { recipesPresent, survey } from "../../install/survey.ts";
import { transact } from "../../install/transact.ts";
import type { Scope } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags, recipesNamed } from "../flags.ts";
import { paint, print, safe, wrap } from "../output.ts";
import { report } from "../report.ts";

export interface RemoveFlags extends Omit<Flags, "scope"> {
  scope?: Scope[];
}

export async function remove(
  workspace: Workspace,
  names: string[],
  { scope: scopes, ...flags }: RemoveFlags,
): Promise<number> {
  const named = recipesNamed(names, flags.all);
  if (named.length === 0 && !canPrompt(flags)) {
    throw new UsageError(
      "Name the recipes to remove, or use --all. `hookkit list` shows what is installed.",
    );
  }
  const agents = agentsNamed(flags, "all");
  const found = [...new Set(scopes ?? [undefined])]
    .flatMap((scope) => survey(workspace, sitesOf(workspace, agents, scope), scope !== undefined))
    .map((snapshot) => ({ site: snapshot.site, present: recipesPresent(snapshot) }));
  const scopesOf = (recipe: Recipe): Scope[] => [
    ...new Set(
      found.filter(({ present }) => present.includes(recipe)).map(({ site }) => site.scope),
    ),
  ];

  const recipes = named.length > 0 ? named : await askRecipes(scopesOf);
  const chosen = new Map<Recipe, Scope[]>();
  for (const recipe of recipes) {
    chosen.set(recipe, scopes ?? (await chooseScopes(recipe, scopesOf(recipe), names, flags)));
  }
  const work = found
    .map(({ site }) => ({
      site,
      going: recipes.filter(
        (recipe) =>
          chosen.get(recipe)?.includes(site.scope) && scopesOf(recipe).includes(site.scope),
      ),
    }))
    // --all also clears up after a run that was cut short.
    .filter(({ site, going }) => going.length > 0 || (flags.all && kindOf(site.folder)));

  const makePlan = (): Plan =>
    joinPlans(
      work.flatMap(({ site, going }) => {
        const plan = planRemove(takeSnapshot(workspace, site), going, flags.force ?? false);
        return [plan, planExclude(workspace, site, plan)];
      }),
    );
  const plan = await transact(makePlan, flags.dryRun || work.length === 0);
  await report(workspace, plan, flags, () => {
    for (const { recipe, site } of plan.results) {
      const place = `${safe(shown(workspace, site.settings))} (${site.scope} scope)`;
      const line = `${flags.dryRun ? "Would remove" : "Removed"} ${recipe.name} from ${place}`;
      print(`${paint.green("✓")} ${wrap(line, 2)}`);
    }
    const where = scopes ? ` in the ${scopes.join(" or ")} scope` : "";
    const absent =
      names.length > 0 ? recipes.filter((recipe) => scopesOf(recipe).length === 0) : [];
    for (const { name } of absent) {
      print(`${paint.dim("·")} ${name} is not installed${where}. Nothing to remove.`);
    }
    if (names.length === 0 && plan.results.length === 0 && plan.warnings.length === 0) {
      print(`${paint.dim("·")} No recipe is installed${where}. Nothing to remove.`);
    }
  });
  return 0;
}

async function askRecipes(scopesOf: (recipe: Recipe) => Scope[]): Promise<Recipe[]> {
  const installed = RECIPES.filter((recipe) => scopesOf(recipe).length > 0);
  if (installed.length === 0) return [];
  return (await import("../prompts.ts")).pickRecipes("Remove which recipes?", installed, scopesOf);
}

async function chooseScopes(
  recipe: Recipe,
  scopes: Scope[],
  names: string[],
  flags: Flags,
): Promise<Scope[]> {
  if (scopes.length < 2) return scopes;
  if (!canPrompt(flags)) {
    const places = `the ${scopes.join(" and ")} scopes`;
    const line = [
      ...(names.length > 0 ? names : ["--all"]),
      ...scopes.map((scope) => `--scope ${scope}`),
      ...(flags.agent ?? []).map((agent) => `--agent ${agent}`),
    ];
    throw new Refusal(
      `${recipe.name} is installed in ${places}, so nothing was changed. Choose one with --scope, ` +
        `or take it out of each: hookkit remove ${line.join(" ")}`,
    );
  }
  const { pickScope } = await import("../prompts.ts");
  const scope = await pickScope(`Remove ${recipe.name} from which scope?`, scopes, "all of them");
  return scope ? [scope] : scopes;
}

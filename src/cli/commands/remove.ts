import { RECIPES } from "../../../recipes/index.ts";
import { type Site, sitesOf } from "../../agents/sites.ts";
import { kindOf } from "../../base/files.ts";
import { Refusal, UsageError } from "../../base/refusal.ts";
import { planExclude } from "../../install/git-ignore.ts";
import { joinPlans, type Plan } from "../../install/plan.ts";
import { planRemove } from "../../install/plan-remove.ts";
import { takeSnapshot } from "../../install/snapshot.ts";
import { recipesPresent, survey } from "../../install/survey.ts";
import { transact } from "../../install/transact.ts";
import type { Recipe, Scope } from "../../run/recipe.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, canPrompt, type Flags, recipesNamed } from "../flags.ts";
import { doneLine, idleLine, print, safe } from "../output.ts";
import { report } from "../report.ts";

export interface RemoveFlags extends Omit<Flags, "scope"> {
  scope?: Scope[];
}

/** Some recipes at one site. */
interface Holding {
  site: Site;
  recipes: Recipe[];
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
  const present = [...new Set(scopes ?? [undefined])]
    .flatMap((scope) => survey(workspace, sitesOf(workspace, agents, scope), scope !== undefined))
    .map((snapshot) => ({ site: snapshot.site, recipes: recipesPresent(snapshot) }));
  const recipes = named.length > 0 ? named : await askRecipes(present);
  const found = only(present, (recipe) => recipes.includes(recipe));
  const going = scopes ? found : await chooseScopes(found, recipes, flags);
  // --all also clears up after a run that was cut short.
  const work = going.filter(
    (each) => each.recipes.length > 0 || (flags.all && kindOf(each.site.folder)),
  );

  const makePlan = (): Plan =>
    joinPlans(
      work.flatMap(({ site, recipes: here }) => {
        const plan = planRemove(takeSnapshot(workspace, site), here, flags.force ?? false);
        return [plan, planExclude(workspace, site, plan)];
      }),
    );
  const plan = await transact(makePlan, flags.dryRun || work.length === 0);
  await report(workspace, plan, flags, () => {
    printRemovals(workspace, plan, flags);
    const absent = recipes.filter(
      (recipe) => names.length > 0 && scopesOf(found, recipe).length === 0,
    );
    const lines = absent.map(({ name }) => `${name} is not installed`);
    const isIdle = plan.results.length + plan.warnings.length === 0;
    if (names.length === 0 && isIdle) lines.push("No recipe is installed");
    const where = scopes ? ` in the ${scopes.join(" or ")} scope` : "";
    print(...lines.map((line) => idleLine(`${line}${where}. Nothing to remove.`)));
  });
  return 0;
}

function only(holdings: Holding[], keep: (recipe: Recipe, site: Site) => boolean): Holding[] {
  return holdings.map(({ site, recipes }) => ({
    site,
    recipes: recipes.filter((recipe) => keep(recipe, site)),
  }));
}

/** The scopes that have this recipe or, without one, any. */
function scopesOf(holdings: Holding[], recipe?: Recipe): Scope[] {
  const having = holdings.filter(({ recipes }) =>
    recipes.some((each) => each === (recipe ?? each)),
  );
  return [...new Set(having.map(({ site }) => site.scope))];
}

async function askRecipes(present: Holding[]): Promise<Recipe[]> {
  const installed = RECIPES.filter((recipe) => scopesOf(present, recipe).length > 0);
  if (installed.length === 0) return [];
  const { pickRecipes } = await import("../prompts.ts");
  const options = installed.map((recipe) => ({
    recipe,
    note: scopesOf(present, recipe).join(", "),
  }));
  return pickRecipes("Remove which recipes?", options);
}

/** Asks about each recipe that is in several scopes. */
async function chooseScopes(found: Holding[], recipes: Recipe[], flags: Flags): Promise<Holding[]> {
  const chosen = new Map<Recipe, Scope | undefined>();
  for (const recipe of recipes) {
    const scopes = scopesOf(found, recipe);
    if (scopes.length < 2) continue;
    if (!canPrompt(flags)) {
      const words = [
        ...(flags.all ? ["--all"] : recipes.map(({ name }) => name)),
        ...scopesOf(found).map((scope) => `--scope ${scope}`),
        ...(flags.agent ?? []).map((agent) => `--agent ${agent}`),
      ];
      throw new Refusal(
        `${recipe.name} is installed in the ${scopes.join(" and ")} scopes, so nothing was changed. ` +
          `Choose one with --scope, or take it out of each: hookkit remove ${words.join(" ")}`,
      );
    }
    const { pickScope } = await import("../prompts.ts");
    chosen.set(
      recipe,
      await pickScope(`Remove ${recipe.name} from which scope?`, scopes, "all of them"),
    );
  }
  return only(found, (recipe, { scope }) => scope === (chosen.get(recipe) ?? scope));
}

function printRemovals(workspace: Workspace, { results }: Plan, { dryRun }: Flags): void {
  for (const { recipe, site } of results) {
    const place = `${safe(shown(workspace, site.settings))} (${site.scope} scope)`;
    const line = `${dryRun ? "Would remove" : "Removed"} ${recipe.name} from ${place}`;
    print(doneLine(line));
  }
}

import { join, resolve, sep } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import { AGENTS } from "../../agents/index.ts";
import { folderOf, sitesOf } from "../../agents/sites.ts";
import { loadSources } from "../../agents/sources.ts";
import { append, firstOfEach } from "../../base/collections.ts";
import { Refusal } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { cautions } from "../../install/cautions.ts";
import { parseEdits } from "../../install/option-edits.ts";
import { adding, byScope } from "../../install/plan/orders.ts";
import type { Plan, Result } from "../../install/plan/plan.ts";
import { joinPlans } from "../../install/plan/plan.ts";
import { planScope } from "../../install/plan/scope.ts";
import { isGitSource } from "../../install/presets/fetch.ts";
import { runnerPrefix } from "../../install/project-facts.ts";
import { isTeams, knownRecipes, takeSnapshot, teamRecipesIn } from "../../install/snapshot.ts";
import { copyRecipe } from "../../install/team.ts";
import { transact } from "../../install/transact.ts";
import { CONFIG_FILE, parseConfig } from "../../run/config.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Scope, Source } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags, recipesNamed } from "../flags.ts";
import type { PresetOrder } from "../presets.ts";
import { addPreset, joinOrders } from "../presets.ts";
import { report } from "../report.ts";
import { askWhatToAdd } from "./add-checklist.ts";
import { otherHooksAt, printAdded } from "./add-text.ts";

export interface AddFlags extends Flags {
  set?: string[];
}

export async function add(workspace: Workspace, names: string[], flags: AddFlags): Promise<number> {
  const places = names.filter((name) => isPlace(workspace, name));
  const named = recipesNamed(
    workspace,
    names.filter((name) => !places.includes(name)),
    flags.all,
  );
  const { recipes, agents, scope } =
    named.length + places.length > 0
      ? { recipes: named, agents: flags.agent && agentsNamed(flags, "all"), scope: flags.scope }
      : await askWhatToAdd(workspace, flags);
  const sources = await loadSources(workspace, AGENTS);
  const brought = await bringIn(workspace, places, recipes, { ...flags, ...(scope && { scope }) });
  const all = firstOfEach([...brought.recipes, ...recipes], ({ name }) => name);
  const edits = parseEdits(flags.set ?? [], all, flags.all);
  const requests = all.map((recipe) => ({ recipe, edits: edits.get(recipe) ?? [], agents }));
  const dryRun = flags.dryRun ?? false;
  const makePlan = (): Plan =>
    joinPlans(
      Array.from(byScope(workspace, requests, scope), ([each, own]) => {
        const snapshot = takeSnapshot(workspace, each);
        const order = joinOrders([
          ...(brought.orders.get(each) ?? []),
          { edit: adding(snapshot, own) },
        ]);
        return planScope(snapshot, { ...order, force: flags.force ?? false });
      }),
    );
  const plan = await transact(makePlan, dryRun);
  plan.results = plan.results.filter(
    ({ recipe, site }) =>
      all.some(({ name }) => name === recipe.name) && (agents?.includes(site.agent) ?? true),
  );
  const sites = [...new Set(plan.results.map(({ site }) => site))];
  plan.warnings.push(
    ...(await cautions(workspace, sites, plan)),
    ...(await overlapNotes(workspace, sources, plan.results)),
  );
  const prefix = await runnerPrefix(workspace);
  await report(workspace, plan, flags, () => {
    printAdded(workspace, plan, { before: sources, dryRun, prefix });
  });
  return 0;
}

/** A recipe's file, or a preset. A folder that is named like a recipe needs a slash. */
function isPlace(workspace: Workspace, name: string): boolean {
  const isFolder =
    kindOf(resolve(workspace.cwd, name, CONFIG_FILE)) &&
    !knownRecipes(workspace).some((recipe) => recipe.name === name);
  return /[\\/.]/.test(name) || isGitSource(name) || Boolean(isFolder);
}

/** Copies recipes' files and presets in, and loads what must be noted of the team's recipes. */
async function bringIn(
  workspace: Workspace,
  places: string[],
  named: Recipe[],
  flags: Flags,
): Promise<{ recipes: Recipe[]; orders: Map<Scope, PresetOrder[]> }> {
  const recipes: Recipe[] = [];
  const orders = new Map<Scope, PresetOrder[]>();
  const files = [
    ...places.filter((place) => /\.[cm]?[jt]s$/.test(place) && !isGitSource(place)),
    ...named.filter(isTeams).map(({ scope, file }) => join(folderOf(workspace, scope), file)),
  ];
  for (const file of files) {
    const scope =
      flags.scope ??
      named.find(({ name }) => file.endsWith(`${sep}${name}.mjs`))?.scope ??
      "project";
    const { recipe, ...order } = copyRecipe(
      takeSnapshot(workspace, scope),
      resolve(workspace.cwd, file),
      flags,
    );
    recipes.push(recipe);
    append(orders, scope, order);
  }
  for (const place of places.filter((each) => !files.includes(each))) {
    const scope = flags.scope ?? "project";
    const { preset, ...order } = await addPreset(takeSnapshot(workspace, scope), place, flags);
    const folder = { path: "", files: preset.files };
    const theirs = [...RECIPES, ...teamRecipesIn(folder, scope, { recipes: order.noted })];
    const on = parseConfig((path) => preset.files.get(path)).config?.recipes ?? {};
    if (Object.keys(on).length === 0)
      throw new Refusal(`${place} switches no recipe on. Nothing was changed.`);
    recipes.push(...theirs.filter(({ name }) => on[name]).map((recipe) => ({ ...recipe, scope })));
    append(orders, scope, order);
  }
  return { recipes, orders };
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
  return overlaps.flatMap(({ agent, place, replacements, doesMore }) =>
    replacements.flatMap(({ recipe, alike, why }) => {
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

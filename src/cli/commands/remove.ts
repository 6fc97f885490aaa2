import { join } from "node:path";
import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/index.ts";
import { sitesOf } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { Refusal, UsageError } from "../../base/errors.ts";
import { isObject, objectIn } from "../../base/json.ts";
import { oldScriptOf } from "../../install/migrate/old-install.ts";
import type { Order } from "../../install/plan/orders.ts";
import { removing } from "../../install/plan/orders.ts";
import type { Plan } from "../../install/plan/plan.ts";
import { joinPlans } from "../../install/plan/plan.ts";
import { planScope } from "../../install/plan/scope.ts";
import { planSubfolders, siteBelow } from "../../install/plan/subfolders.ts";
import { copyChanges, presetProblems, presetsOf } from "../../install/presets/preset.ts";
import type { Snapshot } from "../../install/snapshot.ts";
import { knownRecipes, scopesOf, takeSnapshot, teamRecipesIn } from "../../install/snapshot.ts";
import { transact } from "../../install/transact.ts";
import { agentsOf } from "../../run/config.ts";
import type { Scope } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { agentsNamed, canPrompt, recipesNamed } from "../flags.ts";
import { doneLine, idleLine, print, safe } from "../output.ts";
import { report } from "../report.ts";

export interface RemoveFlags extends Omit<Flags, "scope"> {
  scope?: Scope[];
}

/** The names of the recipes and presets in each scope. */
type NamesByScope = Map<Scope, string[]>;

export async function remove(
  workspace: Workspace,
  given: string[],
  { scope: scopes, ...flags }: RemoveFlags,
): Promise<number> {
  if (flags.all && given.length > 0) throw new UsageError("Give recipe names or --all, not both.");
  if (given.length === 0 && !flags.all && !canPrompt(flags)) {
    throw new UsageError(
      "Name the recipes to remove, or use --all. `hookkit list` shows what is installed.",
    );
  }
  const agents = flags.agent && agentsNamed(flags, "all");
  for (const scope of scopes ?? []) sitesOf(workspace, agents ?? AGENTS, scope);
  const snapshots = [...new Set(scopes ?? scopesOf(workspace))].map((scope) =>
    takeSnapshot(workspace, scope),
  );
  const present: NamesByScope = new Map(
    snapshots.map((snapshot) => [snapshot.scope, namesIn(snapshot, agents)]),
  );
  const everything = [...new Set([...present.values()].flat())];
  recipesNamed(
    workspace,
    given.filter((name) => !everything.includes(name)),
  );
  const names = flags.all
    ? everything
    : given.length > 0
      ? given
      : await askRecipes(workspace, present);
  const found = only(present, (name) => names.includes(name));
  const going = scopes ? found : await chooseScopes(found, names, flags);

  // --all also clears up after a run that was cut short.
  const work = snapshots.filter(
    ({ scope, folder, mentioning }) =>
      going.get(scope)?.length ||
      (flags.all && present.get(scope)?.length === 0 && folder.files.size + mentioning.length > 0),
  );
  const makePlan = (): Plan =>
    joinPlans(
      work.map(({ scope }) => {
        const snapshot = takeSnapshot(workspace, scope);
        return planScope(snapshot, orderFor(snapshot, going.get(scope) ?? [], agents, flags));
      }),
    );
  const first = await transact(makePlan, flags.dryRun || work.length === 0);
  const plan = joinPlans([first, await uncover(workspace, first, flags)]);
  plan.results = plan.results.filter(({ status }) => status === "removed");

  await report(workspace, plan, flags, () => {
    for (const { recipe, site } of plan.results) {
      const place = `${safe(shown(workspace, site.settings))} (${site.scope} scope)`;
      print(doneLine(`${flags.dryRun ? "Would remove" : "Removed"} ${recipe.name} from ${place}`));
    }
    const lines = given
      .filter((name) => !everything.includes(name))
      .map((name) => `${name} is not installed`);
    if (given.length === 0 && plan.results.length + plan.warnings.length === 0)
      lines.push("No recipe is installed");
    const where = scopes ? ` in the ${scopes.join(" or ")} scope` : "";
    print(...lines.map((line) => idleLine(`${line}${where}. Nothing to remove.`)));
  });
  return 0;
}

/** What is on for these agents, in any format, and what has left a file behind. */
function namesIn(snapshot: Snapshot, agents: Agent[] | undefined): string[] {
  const { folder, config, scope, mentioning, settingsOf } = snapshot;
  const isMeant = (name: string): boolean => agents?.some((agent) => agent.name === name) ?? true;
  const old = mentioning
    .filter(({ agent }) => isMeant(agent.name))
    .flatMap((site) =>
      sourceAt(site, settingsOf(site).document).handlers.flatMap(
        (handler) => oldScriptOf(site, handler) ?? [],
      ),
    );
  const withFiles = [
    ...RECIPES.filter(({ name }) => folder.files.has(`recipes/${name}`)),
    ...teamRecipesIn(folder, scope),
  ].map(({ name }) => name);
  const on = Object.keys(config?.recipes ?? {}).filter(
    (name) => config && agentsOf(config, name).some(isMeant),
  );
  const isKnown = (name: string): boolean =>
    withFiles.includes(name) || !folder.files.has(`recipes/${name}`);
  return [
    ...new Set([
      ...on.filter(isKnown),
      ...old,
      ...withFiles.filter((name) => !config?.recipes[name]),
      ...presetsOf(config).map(([name]) => name),
    ]),
  ];
}

function orderFor(
  snapshot: Snapshot,
  names: string[],
  agents: Agent[] | undefined,
  { force = false }: Flags,
): Order {
  const { workspace, folder, config, scope } = snapshot;
  const presets = presetsOf(config)
    .map(([name]) => name)
    .filter((name) => names.includes(name));
  const brought = Object.entries(config?.inherited ?? {})
    .filter(([, { preset }]) => presets.includes(preset))
    .map(([name]) => name);
  const edited = presetProblems(folder, config).find(
    ({ name, isMissing }) => presets.includes(name) && !isMissing,
  );
  if (edited && !force && !agents)
    throw new Refusal(`${edited.message}, so nothing was changed. --force deletes it.`);
  if (agents) return { ...removing([...names, ...brought], agents), force };

  const own = teamRecipesIn(folder, scope).filter(
    ({ name, file }) => names.includes(name) && !file.startsWith("presets/"),
  );
  const isPresets = (name: string): boolean => !RECIPES.some((recipe) => recipe.name === name);
  const { edit, dropsOld } = removing(names, undefined);
  return {
    force,
    dropsOld,
    files: new Map([
      ...presets.flatMap((name) => [...copyChanges(folder, name)]),
      ...(force ? own : []).map(({ file }) => [file, undefined] as const),
    ]),
    edit(start, context) {
      for (const { file } of force ? [] : own) {
        context.warnings.push(
          `Left ${shown(workspace, join(folder.path, file))}: it is your team's own. --force deletes it.`,
        );
      }
      const { presets: _, ...json } = edit(start, context);
      const left = Object.entries(objectIn(start.json, "presets")).filter(
        ([name]) => !presets.includes(name),
      );
      // A built-in recipe stays if the project has a section of its own for it.
      const isOwn = (name: string, section: unknown): boolean =>
        !brought.includes(name) || (!isPresets(name) && isObject(section));
      const recipes = Object.entries(objectIn(json, "recipes")).filter(([name, section]) =>
        isOwn(name, section),
      );
      for (const [name] of recipes.filter(([each]) => brought.includes(each))) {
        context.warnings.push(
          `${name} stays, with the project's own options, which may repeat the preset's. See: hookkit list ${name}`,
        );
      }
      return {
        ...json,
        recipes: Object.fromEntries(recipes),
        ...(left.length > 0 && { presets: Object.fromEntries(left) }),
      };
    },
  };
}

/** The entries for subfolders go with the project's last recipe. */
function uncover(workspace: Workspace, { results }: Plan, { dryRun }: Flags): Promise<Plan> {
  const sites = AGENTS.flatMap((agent) => {
    const own = results.filter(({ site }) => site.agent === agent && site.scope === "project");
    return (
      (own.length > 0 &&
        own.every(({ status }) => status === "removed") &&
        siteBelow(workspace, agent)) ||
      []
    );
  });
  return transact(
    () => joinPlans(sites.map((site) => planSubfolders(workspace, site, false))),
    dryRun || sites.length === 0,
  );
}

function only(holdings: NamesByScope, keep: (name: string, scope: Scope) => boolean): NamesByScope {
  return new Map(
    Array.from(holdings, ([scope, names]) => [scope, names.filter((name) => keep(name, scope))]),
  );
}

/** The scopes that have this recipe or, without one, any. */
function scopesWith(holdings: NamesByScope, name?: string): Scope[] {
  return [...holdings]
    .filter(([, names]) => names.some((each) => each === (name ?? each)))
    .map(([scope]) => scope);
}

async function askRecipes(workspace: Workspace, present: NamesByScope): Promise<string[]> {
  const options = knownRecipes(workspace)
    .map((recipe) => ({ recipe, note: scopesWith(present, recipe.name).join(", ") }))
    .filter(({ note }) => note);
  if (options.length === 0) return [];
  const { pickRecipes } = await import("../prompts.ts");
  return (await pickRecipes("Remove which recipes?", options)).map(({ name }) => name);
}

/** Asks about each recipe that is in several scopes. */
async function chooseScopes(
  found: NamesByScope,
  names: string[],
  flags: Flags,
): Promise<NamesByScope> {
  const spread = scopesWith(found);
  if (flags.all && canPrompt(flags) && spread.includes("user") && spread.length > 1) {
    const { pickScope } = await import("../prompts.ts");
    const picked = await pickScope("Remove every recipe from which scope?", spread, "all of them");
    return only(found, (_name, scope) => scope === (picked ?? scope));
  }
  const chosen = new Map<string, Scope | undefined>();
  for (const name of names) {
    const scopes = scopesWith(found, name);
    if (scopes.length < 2) continue;
    if (!canPrompt(flags)) {
      const words = [
        ...(flags.all ? ["--all"] : names),
        ...scopesWith(found).map((scope) => `--scope ${scope}`),
        ...(flags.agent ?? []).map((agent) => `--agent ${agent}`),
      ];
      throw new Refusal(
        `${name} is installed in the ${scopes.join(" and ")} scopes, so nothing was changed. ` +
          `Choose one with --scope, or take it out of each: hookkit remove ${words.join(" ")}`,
      );
    }
    const { pickScope } = await import("../prompts.ts");
    chosen.set(name, await pickScope(`Remove ${name} from which scope?`, scopes, "all of them"));
  }
  return only(found, (name, scope) => scope === (chosen.get(name) ?? scope));
}

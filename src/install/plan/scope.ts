import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RECIPES } from "../../../recipes/index.ts";
import { firstOfEach } from "../../base/collections.ts";
import { kindOf, realDisk, upward } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { objectIn } from "../../base/json.ts";
import { pathBelow } from "../../base/paths.ts";
import type { Config } from "../../run/config.ts";
import { agentsOf, configOf, sectionFor } from "../../run/config.ts";
import { RECORD_FILE, recipeRecord } from "../../run/team/record.ts";
import type { Folder } from "../folder.ts";
import { textOf } from "../folder.ts";
import { migrate, planOldFiles } from "../migrate/migrate.ts";
import type { OldRecipe } from "../migrate/old-install.ts";
import type { Snapshot } from "../snapshot.ts";
import { isTeams, teamRecipesIn } from "../snapshot.ts";
import { checkOptions, configChange, startingConfig, unknownWarning } from "./config-file.ts";
import { planDeletes, planWrites } from "./files.ts";
import type { Order } from "./orders.ts";
import type { Plan, Result } from "./plan.ts";
import { fileChange, joinPlans } from "./plan.ts";
import { recordChange } from "./record.ts";
import type { Goal } from "./settings.ts";
import { involvedSites, planSettings, requireShareable, stayingOld } from "./settings.ts";

// The one plan behind `add`, `remove` and `update`: it brings a scope's files and entries in line
// with what hookkit.json is to say.

export function planScope(snapshot: Snapshot, order: Order): Plan {
  const { workspace, scope } = snapshot;
  const { force } = order;
  const start = startingConfig(snapshot, order);
  const migration = order.keepsOld
    ? { config: start.config, installs: [], moved: new Set<OldRecipe>(), warnings: [] }
    : migrate(snapshot, start.config, force);
  const warnings = [...start.warnings, ...migration.warnings];

  const folder = withFiles(snapshot.folder, order.files);
  const noted = { ...objectIn(snapshot.record, "recipes"), ...order.noted };
  const recipes = [...RECIPES, ...teamRecipesIn(folder, scope, { recipes: noted })];
  const earlier = firstOfEach(
    [...recipes, ...teamRecipesIn(snapshot.folder, scope)],
    ({ name }) => name,
  );
  const reread = (json: JsonObject): Config => configOf(json, (name) => textOf(folder, name));
  const migrated = migration.config;
  const config = reread(
    order.edit?.(reread(migrated.json), { recipes, warnings, reread }) ?? migrated.json,
  );
  const names = Object.keys(config.recipes).filter((name) => agentsOf(config, name).length > 0);
  const unknown = names.filter((name) => !recipes.some((recipe) => recipe.name === name));
  warnings.push(
    ...unknown.map((name) => unknownWarning(snapshot, name, recipes)),
    ...checkOptions(snapshot, config, recipes),
  );

  const isOpaque = (name: string): boolean =>
    (folder.files.has(`recipes/${name}`) && unknown.includes(name)) ||
    recipes.some(
      (recipe) =>
        recipe.name === name && isTeams(recipe) && !recipeRecord({ recipes: noted }, name),
    );
  const goal = { config, previous: start.config, recipes, isOpaque, migration, order };
  const settings = involvedSites(snapshot, config, migration, order).map((site) =>
    planSettings(snapshot, site, goal),
  );

  const builtIn = names.filter((name) => RECIPES.some((recipe) => recipe.name === name));
  const staysOn = names.length > 0;
  if (staysOn && snapshot.folder.files.size <= (snapshot.configFile ? 1 : 0))
    requireShareable(workspace, scope, settings);
  const undo = Object.fromEntries(settings.map(({ site, undo }) => [site.agent.name, undo]));
  // A run that was killed may have restored a settings file, and left its record.
  const restored = snapshot.sites.filter((site) => !snapshot.mentioning.includes(site));
  const spent = Object.fromEntries(restored.map(({ agent }) => [agent.name, {}]));
  const record = recordChange(snapshot, {
    undo: { ...objectIn(snapshot.record, "undo"), ...spent, ...undo },
    recipes: Object.fromEntries(
      Object.entries(noted).filter(
        ([name]) => recipes.some((each) => each.name === name) && staysOn,
      ),
    ),
    wasEmpty: staysOn && (snapshot.record.wasEmpty || isEmptyFolder(dirname(folder.path))),
  });
  const own = [...(order.files ?? [])]
    .filter(([name, text]) => textOf(snapshot.folder, name) !== text)
    .map(([name, text]) => ({ ...fileChange(snapshot.folder, name, text), executable: false }));
  const configChanges =
    staysOn || !snapshot.isForeign
      ? configChange(snapshot, staysOn || !order.edit ? config.json : undefined)
      : [];
  const writes = staysOn ? planWrites(snapshot, builtIn, force) : {};

  // At each moment the hooks can run: a file is there before anything names it, and goes after.
  const plan = joinPlans([
    { warnings, files: staysOn ? record : [] },
    writes,
    {
      files: [...own.filter(({ after }) => after !== undefined), ...(staysOn ? configChanges : [])],
    },
    ...settings.map(({ plan }) => plan),
    {
      files: [
        ...own.filter(({ after }) => after === undefined),
        ...(staysOn ? [] : [...configChanges, ...record]),
      ],
    },
    {
      prune: own
        .flatMap(({ path }) => upward(dirname(path)).filter((at) => pathBelow(folder.path, at)))
        .sort()
        .reverse(),
    },
    planDeletes({ ...snapshot, folder }, staysOn ? builtIn : undefined, force),
    {
      prune:
        snapshot.record.wasEmpty || snapshot.folder.files.size === 0 ? [] : [dirname(folder.path)],
    },
    ...migration.installs.map((install) =>
      planOldFiles(snapshot, install, stayingOld(install, migration, order), force),
    ),
  ]);
  return { ...plan, results: resultsOf(snapshot, plan, { ...goal, recipes: earlier, migrated }) };
}

function withFiles(folder: Folder, changes: Order["files"] = new Map()): Folder {
  const files = new Map(folder.files);
  for (const [name, text] of changes) {
    if (text === undefined) files.delete(name);
    else files.set(name, text);
  }
  return { ...folder, files };
}

function isEmptyFolder(path: string): boolean {
  return kindOf(path) === "folder" && realDisk.list(path).length === 0;
}

function resultsOf(
  snapshot: Snapshot,
  { files }: Plan,
  goal: Goal & { migrated: Config },
): Result[] {
  const { config, migrated, recipes, migration, order } = goal;
  const isChanged = (path: string): boolean => files.some((change) => change.path === path);
  const touchesShared = files.some(
    ({ path, role }) =>
      role !== "options" &&
      dirname(path) === snapshot.folder.path &&
      basename(path) !== RECORD_FILE,
  );
  return snapshot.sites.flatMap((site) =>
    recipes.flatMap((recipe): Result | [] => {
      const { name } = recipe;
      const [before, after] = [migrated, config].map((each) =>
        sectionFor(each, name, site.agent.name),
      );
      const old = migration.installs
        .find((install) => install.site === site)
        ?.recipes.find((each) => each.name === name);
      if (!after)
        return before || (old && order.dropsOld?.(name, site.agent))
          ? { recipe, site, status: "removed", options: {} }
          : [];
      const file = join(snapshot.folder.path, isTeams(recipe) ? recipe.file : `recipes/${name}`);
      const isSame =
        isDeepStrictEqual(before, after) &&
        !touchesShared &&
        !isChanged(file) &&
        !isChanged(site.settings) &&
        !snapshot.configFile?.sides &&
        !order.noted?.[name];
      const isNew =
        !before || (!snapshot.config && !old) || (!old && !snapshot.mentioning.includes(site));
      return {
        recipe,
        site,
        status: isNew ? "added" : isSame ? "unchanged" : "updated",
        options: after,
      };
    }),
  );
}

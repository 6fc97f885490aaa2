import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RECIPES } from "../../../recipes/index.ts";
import type { Agent } from "../../agents/agent.ts";
import { FOLDERS } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import { folderOf, isEntry } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { pathBelow } from "../../base/bases.ts";
import { firstOfEach } from "../../base/collections.ts";
import { conflictSides, hasConflict } from "../../base/conflict.ts";
import { kindOf, realDisk, upward } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { objectIn } from "../../base/json.ts";
import { Refusal } from "../../base/refusal.ts";
import { didYouMean } from "../../base/suggest.ts";
import type { Config } from "../../run/config.ts";
import { agentsOf, CONFIG_FILE, configOf, readConfig, sectionFor } from "../../run/config.ts";
import { KEEP_FOLDER } from "../../run/keep-alive.ts";
import { optionProblems } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { RecipeRecord } from "../../run/team/record.ts";
import { RECORD_FILE, recipeRecord } from "../../run/team/record.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { joinSides } from "../../settings/documents/merge.ts";
import { splicedTo } from "../../settings/documents/splice.ts";
import { member } from "../../settings/documents/tree.ts";
import type { Handler, Scope } from "../../settings/source.ts";
import { describeHandler } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { builtFilesIn } from "../built-files.ts";
import { entriesIn, plainAddress } from "../entries/command.ts";
import type { Undo } from "../entries/draft.ts";
import { readUndo, setDenyRules } from "../entries/draft.ts";
import { reconcile, removeHandlers, tuningOf, withoutHeader } from "../entries/reconcile.ts";
import type { SettingsFile } from "../entries/settings-file.ts";
import { openDraft, refuseAt, requireMergeable, settingsChange } from "../entries/settings-file.ts";
import type { Active } from "../entries/wanted.ts";
import { wantedEntries, wantedRules } from "../entries/wanted.ts";
import type { Folder } from "../folder.ts";
import { FORMAT, formatOf, textOf } from "../folder.ts";
import { ignoredByGit, ignoringRule } from "../git-ignore.ts";
import { indentOf } from "../indent.ts";
import type { Migration } from "../migrate/migrate.ts";
import { migrate, oldTimeout, planOldFiles } from "../migrate/migrate.ts";
import type { OldInstall, OldRecipe } from "../migrate/old-install.ts";
import { oldScriptOf } from "../migrate/old-install.ts";
import type { Overlap } from "../overlap.ts";
import { isHookOf } from "../overlap.ts";
import type { Snapshot } from "../snapshot.ts";
import { isTeams, teamRecipesIn } from "../snapshot.ts";
import { planDeletes, planWrites } from "./files.ts";
import type { FileChange, Plan, Result } from "./plan.ts";
import { fileChange, joinPlans } from "./plan.ts";
import { recordChange } from "./record.ts";

// The one plan behind `add`, `remove` and `update`: it brings a scope's files and entries in line
// with what hookkit.json is to say.

/** What a command wants of a scope, beyond what is there. */
export interface Order {
  force: boolean;
  /** Changes hookkit.json, into which older installs have been migrated by then. */
  edit?(config: Config, context: EditContext): JsonObject;
  /** Files to write in the folder, or with no text to delete: the team's recipes, and presets. */
  files?: Map<string, string | undefined>;
  /** What has just been noted of the team's recipes. */
  noted?: Record<string, RecipeRecord>;
  /** The user's hooks that go, since recipes take their place. */
  replaces?: Overlap[];
  /** Whether the entry of an old script goes, though it was not migrated. */
  dropsOld?(recipe: string, agent: Agent): boolean;
  /** Only these agents' entries change, unless the scope is being migrated. */
  agents?: Agent[] | undefined;
  /** Installs of earlier formats are left as they are. */
  keepsOld?: boolean;
}

export interface EditContext {
  recipes: Recipe[];
  warnings: string[];
  /** The file with its presets as they will be. */
  reread(json: JsonObject): Config;
}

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

interface Goal {
  config: Config;
  previous: Config;
  recipes: Recipe[];
  /** Whether it is unknown which entries a recipe needs. */
  isOpaque(name: string): boolean;
  migration: Migration;
  order: Order;
}

/** Refuses a folder that this version could change only by guessing. */
function startingConfig(
  snapshot: Snapshot,
  { force, edit }: Order,
): { config: Config; warnings: string[] } {
  const { workspace, folder, configFile, config } = snapshot;
  const file = shown(workspace, join(folder.path, CONFIG_FILE));
  if (formatOf(folder) > FORMAT) {
    throw new Refusal(
      `${shown(workspace, folder.path)} is in format ${formatOf(folder)}, and this hookkit knows format ${FORMAT}. Use a newer hookkit. Nothing was changed.`,
    );
  }
  if (config)
    return {
      config,
      warnings: configFile?.sides ? conflictWarnings(file, config, configFile.sides) : [],
    };
  if (configFile?.error && !(force && edit)) {
    refuseAt(
      workspace,
      join(folder.path, CONFIG_FILE),
      configFile.text,
      configFile.error.offset,
      configFile.error.message,
    );
  }
  const present = RECIPES.filter(
    ({ name }) => builtFilesIn(folder)(`recipes/${name}`).version !== undefined,
  );
  const sites = snapshot.mentioning.filter(
    (site) => entriesIn(sourceAt(site, snapshot.settingsOf(site).document), site).length > 0,
  );
  if (sites.length > 0 && !edit) {
    throw new Refusal(
      `${file} is missing, so nothing was changed. Restore it with git, or add the recipes again.`,
    );
  }
  const recipes = Object.fromEntries(
    (sites.length > 0 ? present : []).map(({ name }) => [name, {}]),
  );
  return {
    config: configOf({ agents: sites.map(({ agent }) => agent.name), recipes }),
    warnings:
      Object.keys(recipes).length > 0
        ? [`${file} could not be read, so the recipes in the folder count, with their defaults.`]
        : [],
  };
}

/** Says how a merge conflict was settled, so that no option goes unnoticed. */
function conflictWarnings(file: string, { recipes }: Config, sides: JsonObject[]): string[] {
  const disputes = Object.entries(recipes).flatMap(([recipe, section]) =>
    Object.entries(section).flatMap(([key, kept]) => {
      const [ours, theirs] = sides.map((side) =>
        JSON.stringify(objectIn(side.recipes, recipe)[key]),
      );
      if (ours === undefined || theirs === undefined || ours === theirs) return [];
      return `${key} of ${recipe} was ${ours} on one side and ${theirs} on the other. It is now ${JSON.stringify(kept)}.`;
    }),
  );
  return [
    `${file} had a merge conflict. It now has the recipes and options of both sides: check it, then git add it.`,
    ...disputes,
  ];
}

function unknownWarning({ folder }: Snapshot, name: string, recipes: Recipe[]): string {
  const hint = folder.files.has(`recipes/${name}`)
    ? ""
    : ` ${didYouMean(
        name,
        recipes.map((recipe) => recipe.name),
      )}`;
  return `Kept ${name} in ${CONFIG_FILE}, though this version has no such recipe.${hint}`;
}

/** Refuses a value of the wrong type, and names an option that this version does not know. */
function checkOptions(
  { workspace, folder, configFile }: Snapshot,
  config: Config,
  recipes: Recipe[],
): string[] {
  return recipes.flatMap((recipe) => {
    const sections = agentsOf(config, recipe.name).map((agent) =>
      sectionFor(config, recipe.name, agent),
    );
    const problems =
      isTeams(recipe) && !recipe.isNoted
        ? []
        : sections.flatMap((section) => optionProblems(recipe.options, section));
    return problems.map(({ key = "", problem }) => {
      if (!Object.hasOwn(recipe.options, key))
        return `Kept "${key}" for ${recipe.name}, though it has no such option.`;
      const offset = member(configFile?.root, "recipes", recipe.name, key)?.start ?? 0;
      return refuseAt(
        workspace,
        join(folder.path, CONFIG_FILE),
        configFile?.text ?? "",
        offset,
        `for ${recipe.name}, ${problem}`,
      );
    });
  });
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

function involvedSites(
  { sites, mentioning }: Snapshot,
  config: Config,
  { moved }: Migration,
  order: Order,
): Site[] {
  const inUse = Object.keys(config.recipes).flatMap((name) => agentsOf(config, name));
  return sites
    .filter((site) => inUse.includes(site.agent.name) || mentioning.includes(site))
    .filter(({ agent }) => moved.size > 0 || (order.agents?.includes(agent) ?? true));
}

/** The recipes that are on at a site. The local scope's options apply on top of the project's. */
export function activeAt(
  workspace: Workspace,
  { agent, scope }: Site,
  config: Config,
  recipes: Recipe[],
): Active[] {
  const project = scope === "local" ? readConfig(folderOf(workspace, "project")).config : undefined;
  return recipes.flatMap((recipe) => {
    const stored = sectionFor(config, recipe.name, agent.name);
    return stored
      ? {
          recipe,
          stored: { ...(project && sectionFor(project, recipe.name, agent.name)), ...stored },
        }
      : [];
  });
}

function planSettings(
  snapshot: Snapshot,
  site: Site,
  goal: Goal,
): { site: Site; undo: Undo; plan: Plan } {
  const { workspace } = snapshot;
  const { config, previous, recipes, migration, order } = goal;
  const { agent } = site;
  const file = snapshot.settingsOf(site);
  const old = migration.installs.find((install) => install.site === site);
  const active = activeAt(workspace, site, config, recipes);
  const entries = wantedEntries(workspace, site, active).map((entry) => ({
    ...entry,
    timeout: Math.max(entry.timeout, oldTimeout(migration, site, entry.event)),
  }));
  const replaces = order.replaces?.filter((overlap) => overlap.agent === agent.name) ?? [];
  const present = entriesIn(sourceAt(site, file.document), site);
  for (const { event } of [...entries, ...replaces, ...present])
    requireMergeable(workspace, file, ["hooks", event], "list");

  const recorded = objectIn(snapshot.record.undo, agent.name);
  const staying = old ? stayingOld(old, migration, order) : [];
  const isLeaving = (handler: Handler): boolean => {
    const script = oldScriptOf(site, handler);
    return script
      ? old !== undefined && !staying.includes(script)
      : replaces.some((overlap) => isHookOf(overlap, handler));
  };
  const onlyWidens = Object.keys(config.recipes).some(
    (name) => goal.isOpaque(name) && agentsOf(config, name).includes(agent.name),
  );
  let draft = openDraft(
    file,
    readUndo(old?.recipes.length ? joinSides(recorded, old.undo) : recorded),
  );
  draft = reconcile(site, draft, {
    entries,
    previous: wantedEntries(workspace, site, activeAt(workspace, site, previous, recipes)),
    onlyWidens,
    force: order.force,
  });
  draft = removeHandlers(site, draft, isLeaving);
  const { denyList } = agent.entries;
  if (denyList && !(onlyWidens && active.length === 0)) {
    const kept = Object.entries(draft.undo.denyRules).filter(
      ([owner]) => staying.includes(owner) || goal.isOpaque(owner),
    );
    if (active.length > 0) requireMergeable(workspace, file, denyList, "list");
    draft = setDenyRules(draft, denyList, {
      ...Object.fromEntries(kept),
      ...wantedRules(site.scope, active),
    });
  }
  draft = withoutHeader(site, draft);

  const after = sourceAt(site, draft.document);
  const isInUse = after.handlers.some(isEntry);
  const keep = join(site.base, KEEP_FOLDER, ".gitignore");
  const plan = joinPlans([
    {
      files:
        !isInUse && kindOf(keep)
          ? [{ path: keep, role: "support", before: "*\n", after: undefined }]
          : [],
      prune: [dirname(keep)],
    },
    settingsChange(workspace, file, draft),
    { warnings: entryWarnings(workspace, file, present, entriesIn(after, site)) },
  ]);
  return { site, undo: isInUse ? draft.undo : readUndo(), plan };
}

function entryWarnings(
  workspace: Workspace,
  { site, text }: SettingsFile,
  before: Handler[],
  after: Handler[],
): string[] {
  const file = shown(workspace, site.settings);
  const isGone = ({ fields }: Handler): boolean =>
    !after.some((other) => other.fields.command === fields.command);
  return [
    ...(hasConflict(text ?? "")
      ? [`${file} had a merge conflict in hookkit's entries. Check it, then git add it.`]
      : []),
    ...after.flatMap((handler) => {
      const tuned = tuningOf(site.agent, handler).join(", ");
      return tuned
        ? `Left your changes to hookkit's ${handler.event} entry in ${file} (${tuned}). --force resets it.`
        : [];
    }),
    ...before
      .filter((handler) => !plainAddress(site.agent, handler) && isGone(handler))
      .map(
        (handler) =>
          `You had changed hookkit's command on ${handler.event}. In case you need a part of it, it was: ${describeHandler(handler)}`,
      ),
  ];
}

function stayingOld(
  { site, recipes }: OldInstall,
  { moved }: Migration,
  { dropsOld }: Order,
): string[] {
  return recipes
    .filter((old) => !moved.has(old) && !dropsOld?.(old.name, site.agent))
    .map(({ name }) => name);
}

/** Entries that are committed without their folder would block every call for the whole team. */
function requireShareable(workspace: Workspace, scope: Scope, settings: { site: Site }[]): void {
  const files = settings.map(({ site }) => site.settings);
  const rule = scope === "project" && ignoringRule(workspace, `${FOLDERS.project}/`);
  if (!rule || ignoredByGit(workspace, files).length === files.length) return;
  throw new Refusal(
    `git ignores ${FOLDERS.project}/ (${rule}), so teammates would get the entries without it. Nothing was changed. ` +
      `Ignore .agents/* and add !${FOLDERS.project}/ after that, or use --scope local.`,
  );
}

/** People edit hookkit.json too, so it changes only when its meaning does, and keeps their layout. */
function configChange(
  { workspace, scope, folder, configFile }: Snapshot,
  json: JsonObject | undefined,
): FileChange[] {
  if (!json) return configFile ? [fileChange(folder, CONFIG_FILE, undefined, "options")] : [];
  const isEmpty =
    !configFile && Object.keys(objectIn(json, "recipes")).length === 0 && !json.presets;
  if (isEmpty || (!configFile?.error && isDeepStrictEqual(json, configFile?.config?.json)))
    return [];
  const ours = parseJson(conflictSides(configFile?.text ?? "")[0]);
  const start = {
    ...(ours.root?.kind === "object" ? ours : parseJson("")),
    indent: indentOf(workspace, scope),
  };
  return [fileChange(folder, CONFIG_FILE, splicedTo(start, [], json).text, "options")];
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

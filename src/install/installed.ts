import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import type { Site } from "../agents/sites.ts";
import { append, remembered } from "../base/collections.ts";
import type { JsonObject } from "../base/json.ts";
import { objectIn } from "../base/json.ts";
import { realPath } from "../base/real-path.ts";
import type { Config } from "../run/config.ts";
import { configOf, flattened, sectionFor } from "../run/config.ts";
import { withDefaults } from "../run/options.ts";
import type { Options } from "../run/public.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Handler, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { builtFilesIn } from "./built-files.ts";
import { entriesIn, onlyStartsHookkit, targetOf } from "./entries/command.ts";
import { bindingsOf } from "./entries/wanted.ts";
import type { FileState, Folder, FolderFile } from "./folder.ts";
import { CORE_FILES, readFolder, worstOf } from "./folder.ts";
import { isPlainOldEntry, readOldInstall } from "./migrate/old-install.ts";
import { configFileIn, isTeams, teamRecipesIn } from "./snapshot.ts";

/** A recipe as it stands for one agent in one scope. */
export interface Installed {
  recipe: Recipe;
  site: Site;
  /** The entries that start it. */
  handlers: Handler[];
  /** The recipe's own file. */
  script: FolderFile;
  /** The file that its state comes from: its own, or one that it needs. */
  worst: FolderFile;
  /** The state of the recipe's file, unless the entries are missing or lead somewhere else, as after a move. */
  state: FileState | "no entry";
  /** The recipe's section of hookkit.json, for this agent. */
  stored: JsonObject;
  options: Options;
  folder: Folder;
  /** Nothing for an install of an earlier format. */
  config: Config | undefined;
}

/** The recipes that are on at these sites. */
export function findInstalled(workspace: Workspace, sites: Site[], sources: Source[]): Installed[] {
  const folderAt = remembered(readFolder);
  return sites.flatMap((site) => {
    const source = sources.find(({ file }) => file === site.settings);
    const found = inFolder(workspace, site, source, folderAt(site.folder));
    return source?.text.includes("hooks/hookkit")
      ? [...found, ...inOldFolder(site, source)]
      : found;
  });
}

function inFolder(
  workspace: Workspace,
  site: Site,
  source: Source | undefined,
  folder: Folder,
): Installed[] {
  const { agent, scope } = site;
  const entries = entriesIn(source, site);
  const recipes = [...RECIPES, ...teamRecipesIn(folder, scope)];
  // Without hookkit.json, the guards in the folder run with their defaults.
  const guards = RECIPES.filter(
    ({ name, isGuard }) => isGuard && folder.files.has(`recipes/${name}`),
  );
  const config =
    configFileIn(folder)?.config ??
    configOf({
      agents: entries.length > 0 ? [agent.name] : [],
      recipes: Object.fromEntries(guards.map(({ name }) => [name, {}])),
    });
  const targets = entries.flatMap((handler) => targetOf(workspace, agent, handler) ?? []);
  const isAstray = targets.some(
    (target) => target !== site.folder && realPath(target) !== realPath(site.folder),
  );
  const built = builtFilesIn(folder);
  return recipes.flatMap((recipe) => {
    const stored = sectionFor(config, recipe.name, agent.name);
    if (!stored) return [];
    const events = bindingsOf(agent, { recipe, stored }).map(({ event }) => event);
    const handlers = entries.filter(({ event }) => events.includes(event) || events.length === 0);
    const script: FolderFile = isTeams(recipe)
      ? {
          name: recipe.file,
          path: join(folder.path, recipe.file),
          state: "current",
          version: undefined,
        }
      : built(`recipes/${recipe.name}`);
    const worst = worstOf([script, ...CORE_FILES.map(built)]);
    const state = isAstray ? "script missing" : handlers.length === 0 ? "no entry" : worst.state;
    return {
      recipe,
      site,
      handlers,
      script,
      worst,
      state,
      stored,
      options: withDefaults(recipe.options, stored),
      folder,
      config,
    };
  });
}

function inOldFolder(site: Site, source: Source): Installed[] {
  const { folder, recipes } = readOldInstall(site, source);
  return recipes.flatMap(({ name, handlers, script, worst, stored }) => {
    const recipe = RECIPES.find((each) => each.name === name);
    if (!recipe) return [];
    const options = withDefaults(recipe.options, stored);
    return {
      recipe,
      site,
      handlers,
      script,
      worst,
      state: worst.state,
      stored,
      options,
      folder,
      config: undefined,
    };
  });
}

/** Whether a handler starts a recipe's script as hookkit wrote it, and does nothing else. */
function isPlain({ site, config }: Installed, handler: Handler): boolean {
  return config ? onlyStartsHookkit(site.agent, handler) : isPlainOldEntry(handler);
}

/** The handlers that can be shown by their recipes' names. Any other is shown in full, like a stranger's. */
export function recipeNames(installed: Installed[]): Map<Handler, string[]> {
  const names = new Map<Handler, string[]>();
  for (const found of installed.filter(({ state }) => state !== "script missing")) {
    for (const handler of found.handlers)
      if (isPlain(found, handler)) append(names, handler, found.recipe.name);
  }
  return names;
}

/** The preset that a recipe comes from or, with a key, that gives it this option's value. */
export function presetOf({ config, recipe, site }: Installed, key?: string): string | undefined {
  const own = flattened(objectIn(config?.json.recipes, recipe.name), site.agent.name);
  return key !== undefined && key in own ? undefined : config?.inherited[recipe.name]?.preset;
}

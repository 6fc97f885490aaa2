import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { AGENTS } from "../agents/index.ts";
import type { Site } from "../agents/sites.ts";
import { folderOf, SCOPES, sitesOf } from "../agents/sites.ts";
import { firstOfEach, once } from "../base/collections.ts";
import { attempt } from "../base/errors.ts";
import { isInside, kindOf, readIfAble, realDisk, statsOf } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { isExecutable } from "../base/programs.ts";
import { readExactly } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import type { Config, ConfigFile } from "../run/config.ts";
import { CONFIG_FILE, parseConfig } from "../run/config.ts";
import type { Recipe } from "../run/recipe.ts";
import {
  hashOfText,
  RECIPE_NAME,
  RECORD_FILE,
  readRecord,
  recipeRecord,
} from "../run/team/record.ts";
import type { Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { SettingsFile } from "./entries/settings-file.ts";
import { readSettingsFile } from "./entries/settings-file.ts";
import type { Folder } from "./folder.ts";
import { readFolder, textOf } from "./folder.ts";
import { readHeader } from "./stamp.ts";

/** All that a plan for one scope depends on, read at one moment. */
export interface Snapshot {
  workspace: Workspace;
  scope: Scope;
  folder: Folder;
  configFile: ConfigFile | undefined;
  /** Nothing if hookkit.json is missing, or does not say what runs. */
  config: Config | undefined;
  /** The file in which hookkit notes what `remove` must know, and the team's recipes. */
  record: JsonObject;
  sites: Site[];
  /** Refuses a file that cannot be changed. It is read when first asked for, so a broken one elsewhere does no harm. */
  settingsOf(site: Site): SettingsFile;
  /** The sites whose settings mention hookkit. */
  mentioning: Site[];
  /** The folder is behind a link that leaves the project, and nothing shows that it is hookkit's. */
  isForeign: boolean;
  notExecutable: string[];
}

export function takeSnapshot(workspace: Workspace, scope: Scope): Snapshot {
  const folder = readFolder(folderOf(workspace, scope));
  const sites = sitesOf(workspace, AGENTS, scope);
  const configFile = configFileIn(folder);
  const ownRules = RECIPES.flatMap((recipe) => recipe.denyRules?.({ denyRead: true }) ?? []);
  const mentions = ({ settings }: Site): boolean =>
    (attempt(() => readExactly(settings)) ?? readIfAble(settings))?.includes("hookkit") ?? false;
  return {
    workspace,
    scope,
    folder,
    configFile,
    config: configFile?.config,
    record: readRecord(textOf(folder, RECORD_FILE)),
    sites,
    settingsOf: once((site: Site) => readSettingsFile(workspace, site, ownRules)),
    mentioning: sites.filter(
      (site) => statsOf(realPath(site.settings))?.isFile() && mentions(site),
    ),
    isForeign:
      scope !== "user" &&
      !isInside(realPath(folder.path), workspace.project) &&
      !readHeader(textOf(folder, "run") ?? ""),
    notExecutable: [...folder.files]
      .filter(([name, text]) => text?.startsWith("#!") && !isExecutable(join(folder.path, name)))
      .map(([name]) => name),
  };
}

export function configFileIn(folder: Folder): ConfigFile | undefined {
  const text = folder.files.get(CONFIG_FILE);
  if (text === undefined) return undefined;
  const file = parseConfig((name) => textOf(folder, name));
  const message = text === null ? "it is not UTF-8 text" : 'it has no object under "recipes"';
  return file.config || file.error
    ? file
    : { ...file, error: { offset: file.root?.offset ?? 0, message } };
}

/** The scopes that can have an install here. */
export function scopesOf(workspace: Workspace): Scope[] {
  return SCOPES.filter((scope) => sitesOf(workspace, AGENTS).some((site) => site.scope === scope));
}

/** A team's recipes in a folder, as the record describes them. Nothing of theirs is run. */
export function teamRecipesIn(
  folder: Folder,
  scope: Scope,
  record = readRecord(textOf(folder, RECORD_FILE)),
): TeamRecipe[] {
  return [...folder.files].flatMap(([file, text]) => {
    const name = /^(?:presets\/[^/]+\/)?recipes\/([^/]+)\.mjs$/.exec(file)?.[1] ?? "";
    if (!RECIPE_NAME.test(name) || RECIPES.some((recipe) => recipe.name === name)) return [];
    const noted = recipeRecord(record, name);
    const { summary = "", options = {}, isGuard = false, handles = {} } = noted ?? {};
    const isNoted = noted?.hash === hashOfText(text ?? "");
    return {
      name,
      scope,
      summary: String(summary),
      options,
      isGuard,
      on: () => handles,
      file,
      isNoted,
    };
  });
}

export interface TeamRecipe extends Recipe {
  /** From hookkit's folder. */
  file: string;
  /** The record was made from the file as it is now. */
  isNoted: boolean;
}

export function isTeams(recipe: Recipe): recipe is TeamRecipe {
  return "file" in recipe;
}

/** The built-in recipes, and the team's own in every scope. */
export function knownRecipes(workspace: Workspace): Recipe[] {
  const own = (["project", "local", "user"] as const).flatMap((scope) => {
    const path = folderOf(workspace, scope);
    const hasAny =
      kindOf(join(path, "presets")) ||
      realDisk.list(join(path, "recipes")).some(({ name }) => name.endsWith(".mjs"));
    return hasAny && scopesOf(workspace).includes(scope)
      ? teamRecipesIn(readFolder(path), scope)
      : [];
  });
  return firstOfEach([...RECIPES, ...own], ({ name }) => name);
}

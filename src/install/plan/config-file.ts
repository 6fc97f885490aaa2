import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RECIPES } from "../../../recipes/index.ts";
import { sourceAt } from "../../agents/sources.ts";
import { conflictSides } from "../../base/conflict.ts";
import { Refusal } from "../../base/errors.ts";
import { git } from "../../base/git.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject, objectIn } from "../../base/json.ts";
import { didYouMean } from "../../base/suggest.ts";
import type { Config } from "../../run/config.ts";
import { agentsOf, CONFIG_FILE, configOf, sectionFor } from "../../run/config.ts";
import { optionProblems } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { joinSides } from "../../settings/documents/merge.ts";
import { splicedTo } from "../../settings/documents/splice.ts";
import { member } from "../../settings/documents/tree.ts";
import { shown } from "../../settings/workspace.ts";
import { builtFilesIn } from "../built-files.ts";
import { entriesIn } from "../entries/command.ts";
import { refuseAt } from "../entries/settings-file.ts";
import { FORMAT, formatOf, textOf } from "../folder.ts";
import { indentOf } from "../indent.ts";
import type { Snapshot } from "../snapshot.ts";
import { isTeams } from "../snapshot.ts";
import type { Order } from "./orders.ts";
import type { FileChange } from "./plan.ts";
import { fileChange } from "./plan.ts";

// hookkit.json before and after a command: what it must be to be changed at all, and the change.

/** Refuses a folder that this version could change only by guessing. */
export function startingConfig(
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
  if (config && configFile?.sides) {
    const [ours = {}, theirs = {}] = configFile.sides;
    const base = parseJson(git(folder.path, ["show", `:1:./${CONFIG_FILE}`], workspace.env) ?? "")
      .root?.value;
    const json = joinSides(ours, theirs, isObject(base) ? base : {});
    const joined = configOf(json, (name) => textOf(folder, name));
    return { config: joined, warnings: conflictWarnings(file, joined, configFile.sides) };
  }
  if (config) return { config, warnings: [] };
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

export function unknownWarning({ folder }: Snapshot, name: string, recipes: Recipe[]): string {
  const hint = folder.files.has(`recipes/${name}`)
    ? ""
    : ` ${didYouMean(
        name,
        recipes.map((recipe) => recipe.name),
      )}`;
  return `Kept ${name} in ${CONFIG_FILE}, though this version has no such recipe.${hint}`;
}

/** Refuses a value of the wrong type, and names an option that this version does not know. */
export function checkOptions(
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

/** People edit hookkit.json too, so it changes only when its meaning does, and keeps their layout. */
export function configChange(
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

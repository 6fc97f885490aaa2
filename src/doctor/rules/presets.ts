import { RECIPES } from "../../../recipes/index.ts";
import type { JsonObject } from "../../base/json.ts";
import { stringsIn } from "../../base/json.ts";
import { presetProblems } from "../../install/presets/preset.ts";
import { teamRecipesIn } from "../../install/snapshot.ts";
import { agentsOf, flattened, sectionFor } from "../../run/config.ts";
import { withDefaults } from "../../run/options.ts";
import type { Recipe } from "../../run/recipe.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { foldersOf, inConfig } from "./recipe-options.ts";

export const presetEdited: Rule = {
  name: "preset-edited",
  summary: "The copy of a preset is not what hookkit.json records",
  check: ({ workspace, agents, covers }) =>
    foldersOf(workspace, agents, covers).flatMap(({ folder, file }) =>
      presetProblems(folder, file?.config).map(({ name, message, isMissing }) => ({
        severity: "error",
        at: inConfig(folder, file, "presets", name),
        message,
        fix: `To restore it, run: hookkit update${isMissing ? "" : " --force"}`,
      })),
    ),
};

export const presetLoosened: Rule = {
  name: "preset-loosened",
  summary: "The project drops a preset's recipe, or loosens one of its guards",
  check: ({ workspace, agents, covers }) =>
    foldersOf(workspace, agents, covers).flatMap(({ folder, file, scope }) => {
      const config = file?.config;
      const recipes = [...RECIPES, ...teamRecipesIn(folder, scope)];
      return Object.entries(config?.inherited ?? {}).flatMap(([name, { preset, section }]) => {
        const recipe = recipes.find((each) => each.name === name);
        if (!config || !recipe) return [];
        const lacking = stringsIn(section.agents ?? config.agents).filter(
          (agent) => config.agents.includes(agent) && !agentsOf(config, name).includes(agent),
        );
        const keys = agentsOf(config, name).flatMap((agent) =>
          loosenedKeys(recipe, flattened(section, agent), sectionFor(config, name, agent) ?? {}),
        );
        const messages = [
          ...(lacking.length > 0
            ? [
                `${name}, from the preset ${preset}, is dropped${config.recipes[name] ? ` for ${lacking.join(", ")} by "agents"` : ""}`,
              ]
            : []),
          ...[...new Set(keys)].map((key) => `"${key}" loosens ${name}, from the preset ${preset}`),
        ];
        const at = inConfig(folder, file, "recipes", name);
        return messages.map(
          (message): Finding => ({
            severity: "warning",
            at,
            message,
            fix: "Take it out, or change the preset.",
          }),
        );
      });
    }),
};

/** The options by which a guard denies less with the second values than with the first. */
function loosenedKeys(recipe: Recipe, strict: JsonObject, own: JsonObject): string[] {
  if (!recipe.isGuard) return [];
  const [before, after] = [withDefaults(recipe.options, strict), withDefaults(recipe.options, own)];
  const keys = Object.entries(recipe.options).filter(([key, { loosens, type, paths }]) => {
    const [was, is] = [before[key], after[key]];
    if (Array.isArray(was) && Array.isArray(is)) {
      // A pattern that starts with "!" works the other way round.
      const lets = (item: string): boolean =>
        Boolean(loosens) !== Boolean(paths && item.startsWith("!"));
      return (
        is.some((item) => !was.includes(item) && lets(item)) ||
        was.some((item) => !is.includes(item) && !lets(item))
      );
    }
    if (type === "boolean")
      return loosens ? is !== was && is !== false && was !== true : was === true && is === false;
    // Which way a text or a number is stricter, only its recipe knows.
    return is !== was;
  });
  return [...keys.map(([key]) => key), ...(own.matcher === strict.matcher ? [] : ["matcher"])];
}

import { RECIPES } from "../../recipes/index.ts";
import type { Site } from "../agents/sites.ts";
import { append } from "../base/collections.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { realPath } from "../base/real-path.ts";
import { type Options, withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Handler, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { onlyStartsRecipe, plainCommand, scriptNamedBy } from "./command-line.ts";
import { startsFront } from "./entries.ts";
import { readFolder } from "./folder.ts";
import { type OptionsFile, readOptionsFile } from "./options-file.ts";
import { shippedFolder } from "./package-files.ts";
import { type InstalledScript, inspectScript, type ScriptState } from "./scripts.ts";

/** A recipe as it stands at one site. */
export interface Installed {
  recipe: Recipe;
  site: Site;
  handlers: Handler[];
  script: InstalledScript;
  /** The script's state, unless the entries lead somewhere else, as after a move. */
  state: ScriptState;
  optionsFile: OptionsFile | undefined;
  /** The options in hookkit.json, as they are written. */
  stored: JsonObject;
  options: Options;
}

/** hookkit's handlers in a file, by the script that each one names. */
export function handlersByScript(site: Site, source: Source | undefined): Map<string, Handler[]> {
  const byScript = new Map<string, Handler[]>();
  for (const handler of source?.handlers ?? []) {
    const script = scriptNamedBy(site, handler);
    if (script) append(byScript, script, handler);
  }
  return byScript;
}

export function handlersOf(site: Site, source: Source | undefined, recipe: Recipe): Handler[] {
  return handlersByScript(site, source).get(recipe.name) ?? [];
}

function leadToOnePlace(one: string, other: string): boolean {
  return one === other || realPath(one) === realPath(other);
}

/** The recipes that have entries at these sites. */
export function findInstalled(workspace: Workspace, sites: Site[], sources: Source[]): Installed[] {
  return sites.flatMap((site) => {
    const source = sources.find(({ file }) => file === site.settings);
    if (!source?.text.includes("hookkit")) return [];
    const folders = { folder: readFolder(site.folder), shipped: shippedFolder() };
    const optionsFile = readOptionsFile(folders.folder);
    const byScript = handlersByScript(site, source);
    return RECIPES.flatMap((recipe): Installed[] => {
      const handlers = byScript.get(recipe.name);
      if (!handlers) return [];
      const withFront = handlers.some(({ fields }) => startsFront(fields.command));
      const script = inspectScript(folders, recipe.name, withFront);
      const targets = handlers.flatMap((each) => plainCommand(workspace, site, each)?.target ?? []);
      const isAstray = targets.some((target) => !leadToOnePlace(target, script.path));
      const state = isAstray ? "script missing" : script.state;
      const section = optionsFile?.config.options[recipe.name];
      const stored = isObject(section) ? section : {};
      const options = withDefaults(recipe.options, stored);
      return [{ recipe, site, handlers, script, state, optionsFile, stored, options }];
    });
  });
}

/** The handlers that can be shown by their recipe's name. Any other is shown in full, like a stranger's. */
export function recipeNames(workspace: Workspace, installed: Installed[]): Map<Handler, string> {
  const named = installed
    .filter(({ state }) => state !== "script missing")
    .flatMap(({ recipe, site, handlers }) =>
      handlers
        .filter((handler) => onlyStartsRecipe(workspace, site, handler))
        .map((handler) => [handler, recipe.name] as const),
    );
  return new Map(named);
}

import type { Group, Recipe } from "../../recipes/recipe.ts";
import type { JsonObject } from "../base/json.ts";
import { type Options, withDefaults } from "../runtime/options.ts";
import type { Site } from "../settings/sites.ts";
import type { Workspace } from "../settings/workspace.ts";
import { recipeCommand } from "./command.ts";

/** A matcher group that a recipe wants, with its one handler spelt out. */
export interface Entry extends Group {
  command: string;
  onFailure?: "block" | undefined;
}

export function entriesFor(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  options: Options,
): Entry[] {
  const failsClosed =
    recipe.guard && !options.failOpen && site.agent.failClosedScopes.includes(site.scope);
  const command = recipeCommand(workspace, site, recipe.name);
  const groups = recipe.groups(options)[site.agent.name];
  return groups.map((group) => ({
    ...group,
    command,
    onFailure: failsClosed ? "block" : undefined,
  }));
}

/**
 * What the recipe writes by default, with these options, and with any one switch the other way.
 * A value among these is hookkit's own, left from other options. Any other is the user's tuning.
 */
export function stockEntries(
  workspace: Workspace,
  site: Site,
  recipe: Recipe,
  options: Options,
): Entry[] {
  const flipped = Object.entries(options)
    .filter(([, value]) => typeof value === "boolean")
    .map(([key, value]) => ({ ...options, [key]: !value }));
  return [withDefaults(recipe.options), options, ...flipped].flatMap((variant) =>
    entriesFor(workspace, site, recipe, variant),
  );
}

export function groupJson(entry: { [Key in keyof Entry]?: Entry[Key] | undefined }): JsonObject {
  const { matcher, command, timeout, onFailure } = entry;
  return { matcher, hooks: [{ type: "command", command, timeout, onFailure }] };
}

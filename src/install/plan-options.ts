import { isObject, type JsonObject } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { optionProblems, withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import { member } from "../settings/documents/tree.ts";
import { shown } from "../settings/workspace.ts";
import type { OptionEdit } from "./option-edits.ts";
import { withValues } from "./option-values.ts";
import { refuseOptions, type Snapshot } from "./snapshot.ts";

/** A recipe's section of hookkit.json after these edits. Options that are not known stay in it. */
export function planOptions(
  snapshot: Snapshot,
  recipe: Recipe,
  edits: OptionEdit[],
): { section: JsonObject; warnings: string[] } {
  const { workspace, site, optionsFile } = snapshot;
  const stored = optionsFile?.config.options[recipe.name] ?? {};
  const before = withDefaults(recipe.options, stored);
  const values = valuesAfter(before, edits);
  const section = withValues(recipe, isObject(stored) ? stored : {}, values);

  const who = `${recipe.name} in ${shown(workspace, site.settings)}`;
  const warnings = Object.keys(values).flatMap((key) => {
    const own = edits.filter((edit) => edit.key === key);
    return listRemarks(
      who,
      own,
      isObject(stored) ? stored[key] : undefined,
      before[key],
      values[key],
    );
  });
  for (const { key, problem } of optionProblems(
    recipe.options,
    isObject(stored) ? section : stored,
  )) {
    if (key === undefined || Object.hasOwn(recipe.options, key)) {
      const node = member(optionsFile?.root, recipe.name, ...(key ? [key] : []));
      refuseOptions(snapshot, node?.start ?? 0, `for ${recipe.name}, ${problem}`);
    }
    warnings.push(`Kept "${key}" for ${who}, though this version has no such option.`);
  }
  for (const [key, reason] of Object.entries(site.agent.entries.unsupportedOptions(recipe))) {
    if (values[key] !== true) continue;
    const { title } = site.agent;
    throw new Refusal(`${key}=true cannot work in ${title}: ${reason}. Nothing was changed.`);
  }
  return { section, warnings };
}

/** The first `=` for a list replaces it, and each further one adds to it. */
function valuesAfter(before: JsonObject, edits: OptionEdit[]): JsonObject {
  const values: JsonObject = {};
  for (const { key, operator, value } of edits) {
    const start = values[key] ?? (operator === "=" ? [] : before[key]);
    if (!Array.isArray(value) || !Array.isArray(start)) values[key] = value;
    else if (operator === "-=") values[key] = start.filter((item) => !value.includes(item));
    else values[key] = [...new Set([...start, ...value])];
  }
  return values;
}

/** What the edits of one list did that may not have been meant. */
function listRemarks(
  who: string,
  edits: OptionEdit[],
  stored: unknown,
  before: unknown,
  after: unknown = [],
): string[] {
  if (!Array.isArray(before) || !Array.isArray(after)) return [];
  return edits.flatMap(({ key, operator, value }) => {
    const items = [value].flat();
    if (operator === "-=" && !items.some((item) => before.includes(item))) {
      return `${key} of ${who} has no ${items.at(-1)}, so there was nothing to take out.`;
    }
    const dropped = before.filter((item) => !after.includes(item));
    if (operator !== "=" || stored === undefined || dropped.length === 0) return [];
    const hint = after.length > 0 ? ` To add to a list, use --set ${key}+=…` : "";
    return `Dropped ${dropped.join(", ")} from ${key} of ${who}.${hint}`;
  });
}

import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../base/json.ts";
import { isObject, objectIn, stringsIn } from "../base/json.ts";
import type { Config } from "../run/config.ts";
import { agentsOf, flattened } from "../run/config.ts";
import { withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import type { OptionEdit } from "./option-edits.ts";

// Edits to the recipes of hookkit.json. A recipe is taken apart into what holds for each agent,
// changed, and put together again in the shortest form.

/** A recipe's own options and matcher in the file, for each agent that runs it. */
export type PerAgent = Map<string, JsonObject>;

export function perAgent(config: Config, recipe: string): PerAgent {
  const own = objectIn(config.json.recipes, recipe);
  return new Map(agentsOf(config, recipe).map((agent) => [agent, flattened(own, agent)]));
}

/** The file with these recipes changed. A recipe that is left with no agent goes. */
export function withRecipes(
  config: Config,
  changes: Map<string, PerAgent>,
  known: Recipe[],
): JsonObject {
  const names = [...new Set([...Object.keys(config.recipes), ...changes.keys()])];
  const runners = (name: string): string[] => [
    ...(changes.get(name)?.keys() ?? agentsOf(config, name)),
  ];
  const inUse = new Set(names.flatMap(runners));
  const agents = [...new Set([...config.agents, ...inUse])].filter((agent) => inUse.has(agent));
  const recipes = { ...objectIn(config.json, "recipes") };
  for (const name of names) {
    const [old, inherited] = [objectIn(recipes, name), config.inherited[name]?.section];
    const fallback = (key: string): unknown =>
      inherited?.[key] ?? known.find((each) => each.name === name)?.options[key]?.default;
    const changed = changes.get(name);
    const { agents: _, ...options } = changed ? joined(changed, old, fallback) : old;
    const own = runners(name);
    const isUsual = isDeepStrictEqual(
      [...own].sort(),
      stringsIn(inherited?.agents ?? agents).sort(),
    );
    const section = isUsual ? options : { ...options, agents: own };
    if (own.length === 0 && inherited) recipes[name] = false;
    else if (own.length === 0 || (inherited && Object.keys(section).length === 0))
      delete recipes[name];
    else if (changed || isObject(recipes[name]) || !isUsual) recipes[name] = section;
  }
  return { agents, ...config.json, ...(agents.length > 0 && { agents }), recipes };
}

/** A value that most agents have stands once. Any other goes under `perAgent`, where it differs. */
function joined(
  sections: PerAgent,
  old: JsonObject,
  fallback: (key: string) => unknown,
): JsonObject {
  const common: JsonObject = {};
  const differing: Record<string, JsonObject> = {};
  for (const key of new Set([...sections.values()].flatMap(Object.keys))) {
    const values = [...sections.values()].map((section) => section[key]);
    const count = (value: unknown): number =>
      values.filter((each) => isDeepStrictEqual(each, value)).length;
    const commonest = values.includes(undefined)
      ? undefined
      : values.find((value) => 2 * count(value) > values.length);
    const usual = count(old[key]) > 0 ? old[key] : commonest;
    if (usual !== undefined) common[key] = usual;
    for (const [agent, section] of sections) {
      if (!isDeepStrictEqual(section[key], usual)) {
        differing[agent] = { ...differing[agent], [key]: section[key] ?? fallback(key) ?? null };
      }
    }
  }
  return Object.keys(differing).length > 0 ? { ...common, perAgent: differing } : common;
}

/** An agent's section after `--set`. `below` holds what a preset or the project gives it. */
export function editedSection(
  recipe: Recipe,
  stored: JsonObject,
  below: JsonObject,
  edits: OptionEdit[],
): { section: JsonObject; warnings: string[] } {
  const before = withDefaults(recipe.options, { ...below, ...stored });
  const unset = withDefaults(recipe.options, below);
  const values = valuesAfter(before, edits);
  const isNeedless = (key: string): boolean =>
    values[key] === undefined || isDeepStrictEqual(values[key], unset[key]);
  const entries = Object.entries({ ...stored, ...values }).filter(
    ([key]) => !(key in values && isNeedless(key)),
  );
  const warnings = Object.keys(values).flatMap((key) =>
    listRemarks(
      recipe.name,
      edits.filter((edit) => edit.key === key),
      stored[key] ?? below[key],
      before[key],
      values[key],
    ),
  );
  return { section: Object.fromEntries(entries), warnings };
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

import type { Recipe } from "../../recipes/recipe.ts";
import type { JsonObject } from "../base/json.ts";
import { UsageError } from "../base/refusal.ts";
import { didYouMean } from "../base/suggest.ts";
import { expectation, fits, type OptionSpec } from "../runtime/options.ts";

/** Reads `--set key=value` pairs into the changes for each recipe that has the key. */
export function parseSettings(pairs: string[], recipes: Recipe[]): Map<Recipe, JsonObject> {
  const changes = new Map(recipes.map((recipe): [Recipe, JsonObject] => [recipe, {}]));
  for (const pair of pairs) {
    const [key = "", text] = pair.split(/=(.*)/s);
    if (text === undefined) throw new UsageError(`--set takes key=value, as in --set ${key}=…`);
    const takers = [...changes].filter(([{ options }]) => Object.hasOwn(options, key));
    if (takers.length === 0) {
      const keys = [...new Set(recipes.flatMap(({ options }) => Object.keys(options)))];
      const who =
        recipes.length === 1 ? `${recipes[0]?.name} has no` : "None of these recipes has an";
      throw new UsageError(`${who} option "${key}". ${didYouMean(key, keys)}`);
    }
    for (const [{ options }, set] of takers) {
      set[key] =
        text === "" ? undefined : parseValue(key, options[key] as OptionSpec, text, set[key]);
    }
  }
  return changes;
}

function parseValue(key: string, spec: OptionSpec, text: string, earlier: unknown): unknown {
  if (spec.type === "list") return [...new Set([earlier ?? [], text].flat())];
  if (spec.type === "text") return text;
  const value: unknown = /^(?:true|false|0|[1-9]\d*)$/.test(text) ? JSON.parse(text) : undefined;
  if (fits(spec, value)) return value;
  throw new UsageError(`${key} must be ${expectation(spec)}, not "${text}".`);
}

/** Options as `--set` would take them. */
export function describeOptions(options: JsonObject): string[] {
  return Object.entries(options).flatMap(([key, value]) =>
    [value]
      .flat()
      .map((item) => `${key}=${typeof item === "string" ? item : JSON.stringify(item)}`),
  );
}

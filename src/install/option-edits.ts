import { UsageError } from "../base/errors.ts";
import { didYouMean } from "../base/suggest.ts";
import { expectation, fits } from "../run/options.ts";
import type { OptionSpec } from "../run/public.ts";
import type { Recipe } from "../run/recipe.ts";
import { itemsIn, valueProblem } from "./option-values.ts";

// `--set`: from the command line to the edits for each recipe.

export interface OptionEdit {
  key: string;
  operator: "=" | "+=" | "-=";
  /** A list for a list, and nothing for the default. */
  value: unknown;
}

const PAIR = /^(.*?)([+-]?=)(.*)$/s;

/** Later recipes use these names for other things, so `--all` keeps them from those. */
const MEANT_BY_ALL = new Map([
  ["protect", ["protect-files"]],
  ["allow", ["protect-files", "block-rm-rf"]],
  ["shell", ["prettier"]],
  ["run", ["format"]],
  ["files", ["git-context"]],
]);

/** Gives each pair to the recipes that have its key. */
export function parseEdits(
  pairs: string[],
  recipes: Recipe[],
  all = false,
): Map<Recipe, OptionEdit[]> {
  const edits = new Map(recipes.map((recipe): [Recipe, OptionEdit[]] => [recipe, []]));
  for (const pair of pairs) {
    const [, key, operator, text = ""] = PAIR.exec(pair) ?? [];
    if (key === undefined) throw new UsageError(`--set takes key=value, as in --set ${pair}=…`);
    const meant = all ? MEANT_BY_ALL.get(key) : undefined;
    const takers = [...edits].filter(
      ([{ name, options }]) => Object.hasOwn(options, key) && (meant?.includes(name) ?? true),
    );
    if (takers.length === 0) refuseKey(key, recipes);
    for (const [recipe, earlier] of takers) {
      const edit = parseEdit(recipe, key, operator as OptionEdit["operator"], text);
      requireSingleValue(recipe, edit, earlier);
      earlier.push(edit);
    }
  }
  return edits;
}

function refuseKey(key: string, recipes: Recipe[]): never {
  const keys = [...new Set(recipes.flatMap(({ options }) => Object.keys(options)))];
  const who = recipes.length === 1 ? `${recipes[0]?.name} has no` : "None of these recipes has an";
  throw new UsageError(`${who} option "${key}". ${didYouMean(key, keys)}`);
}

function parseEdit(
  recipe: Recipe,
  key: string,
  operator: OptionEdit["operator"],
  text: string,
): OptionEdit {
  const spec = recipe.options[key] as OptionSpec;
  if (operator !== "=" && spec.type !== "list") {
    throw new UsageError(`${key} is not a list, so it takes = and not ${operator}.`);
  }
  if (text === "" && operator === "=") return { key, operator, value: undefined };
  if (text === "") throw new UsageError(`--set ${key}${operator} needs a value.`);

  const value = spec.type === "list" ? itemsIn(spec, text) : scalarIn(spec, text);
  if (!fits(spec, value))
    throw new UsageError(`${key} must be ${expectation(spec)}, not "${text}".`);
  // What is taken out may be stored with its commas, or be a value that is not valid.
  if (operator === "-=") return { key, operator, value: [...new Set([value, text].flat())] };
  const problem = valueProblem(recipe, key, value);
  if (!problem) return { key, operator, value };
  const refusal = `${key} of ${recipe.name} cannot take ${problem.fault}.`;
  throw new UsageError(problem.hint ? `${refusal} ${problem.hint}` : refusal);
}

function scalarIn({ type }: OptionSpec, text: string): unknown {
  return type !== "text" && /^(?:true|false|0|-?[1-9]\d*)$/.test(text) ? JSON.parse(text) : text;
}

function requireSingleValue(recipe: Recipe, edit: OptionEdit, earlier: OptionEdit[]): void {
  const { key, value } = edit;
  if (recipe.options[key]?.type === "list") return;
  if (earlier.some((other) => other.key === key && other.value !== value)) {
    throw new UsageError(`${key} is not a list, so it takes one value. You gave it two.`);
  }
}

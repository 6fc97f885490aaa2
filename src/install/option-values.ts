import type { JsonObject } from "../base/json.ts";
import { didYouMean } from "../base/suggest.ts";
import type { OptionSpec } from "../run/public.ts";
import type { Recipe } from "../run/recipe.ts";

// An escape, a group in braces or brackets, or any one character.
const PIECE = /\\.|\{[^{}]*\}|\[[^[\]]*\]|./gs;

/** The items that a text stands for. In paths and in names from a fixed set, commas separate them. */
export function itemsIn({ paths, choices }: OptionSpec, text: string): string[] {
  if (!paths && !choices) return [text];
  const items = [""];
  for (const piece of text.match(PIECE) ?? []) items.push(piece === "," ? "" : items.pop() + piece);
  return items.length === 1 ? items : items.map((item) => item.trim()).filter(Boolean);
}

interface ValueProblem {
  /** Starts with the item at fault, and has no full stop. */
  fault: string;
  hint?: string;
}

/** What is wrong with a value of the right type. */
export function valueProblem(
  { options, checks }: Recipe,
  key: string,
  value: unknown,
): ValueProblem | undefined {
  const [choices, check] = [options[key]?.choices, checks?.[key]];
  for (const item of [value].flat()) {
    if (typeof item !== "string") continue;
    if (choices && !choices.includes(item)) {
      return { fault: `"${item}"`, hint: didYouMean(item, choices) };
    }
    const problem = check?.(item);
    if (problem) return { fault: `"${item}": ${problem.replace(/\.$/, "")}` };
  }
  return undefined;
}

/** Options as `--set` would take them. */
export function describeOptions(options: JsonObject): string[] {
  return Object.entries(options).flatMap(([key, value]) =>
    [value]
      .flat()
      .map((item) => `${key}=${typeof item === "string" ? item : JSON.stringify(item)}`),
  );
}

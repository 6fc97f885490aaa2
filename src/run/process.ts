import type { Triggers } from "../agents/triggers.ts";
import type { HookEnvironment } from "../agents/wire.ts";
import type { Config } from "./config.ts";
import { listsThatAddUp } from "./options.ts";
import type { Recipe } from "./recipe.ts";
import { handledBy } from "./recipe.ts";

export const OFF_VARIABLE = "HOOKKIT_OFF";

const EVERYTHING = ["1", "true", "all"];

/** Whether a value of that variable switches a recipe off: `1`, or a list of recipes. */
export function switchesOff(value: string | undefined, recipe: string): boolean {
  return (value ?? "").split(/[ ,]/).some((word) => word === recipe || EVERYTHING.includes(word));
}

/** One start of a hook. Nothing else in the runtime looks at the process. */
export interface HookProcess extends HookEnvironment {
  /** The agent whose entry this is. */
  agent: string;
  /** For a recipe's file that was run by itself, its name. */
  only?: string | undefined;
  /** For a test of a recipe, what stands in for hookkit.json and the other scopes. */
  config?: Config;
  temp: string;
  /** hookkit's folder, from which it runs. */
  folder: string;
  /** The built-in recipes, in the order in which they run. */
  catalogue: Catalogue;
  /** The code of a built-in recipe. Throws if its file is missing or broken. */
  load(name: string): Recipe;
  readInput(): string;
  /** Milliseconds since the agent started the hook. */
  elapsed(): number;
}

/** What must be known of each recipe before its code is loaded. */
export type Catalogue = Record<
  string,
  Pick<Recipe, "scope" | "isGuard"> & { handles: Triggers; addsUp?: string[]; file?: string }
>;

export function catalogueOf(recipes: Recipe[]): Catalogue {
  const entries = recipes.map((recipe) => {
    const { name, scope, isGuard } = recipe;
    return [name, { scope, isGuard, handles: handledBy(recipe), addsUp: listsThatAddUp(recipe) }];
  });
  return Object.fromEntries(entries);
}

/** `hookkit test` sets it for the hooks that it starts. */
export const TRIAL_VARIABLE = "HOOKKIT_TRIAL";

import { checkbox, select } from "@inquirer/prompts";
import type { Recipe } from "../runtime/recipe.ts";
import type { Scope } from "../settings/source.ts";

// Results alone go to stdout.
const context = { output: process.stderr };

const MEANINGS: Record<Scope, string> = {
  user: "you, in every project",
  project: "everyone who works on this project",
  local: "you, in this project only",
};

/** A checklist. `installed` gives the scopes that have a recipe already. */
export function pickRecipes(
  message: string,
  recipes: Recipe[],
  installed: (recipe: Recipe) => Scope[],
): Promise<Recipe[]> {
  const room = (process.stderr.columns || 80) - 4;
  const choices = recipes.map((recipe) => {
    const scopes = [...new Set(installed(recipe))].join(", ");
    const line = `${recipe.name.padEnd(14)}${scopes ? `(installed: ${scopes}) ` : ""}${recipe.summary}`;
    const name = line.length > room ? `${line.slice(0, room - 1)}…` : line;
    return { name, short: recipe.name, value: recipe };
  });
  // Once answered, the prompt shrinks to one line.
  const renderSelectedChoices = (chosen: readonly { short: string }[]): string =>
    chosen.length > 3 ? `${chosen.length} recipes` : chosen.map(({ short }) => short).join(", ");
  const theme = { style: { renderSelectedChoices } };
  return checkbox({ message, choices, theme, pageSize: choices.length, required: true }, context);
}

/** One scope, or nothing if the user takes the alternative on offer. */
export function pickScope(
  message: string,
  scopes: Scope[],
  alternative?: string,
): Promise<Scope | undefined> {
  const choices = [
    ...(alternative ? [{ name: alternative, value: undefined }] : []),
    ...scopes.map((scope) => ({
      name: `${scope.padEnd(8)} ${MEANINGS[scope]}`,
      short: scope,
      value: scope,
    })),
  ];
  return select<Scope | undefined>({ message, choices }, context);
}

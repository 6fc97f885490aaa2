import { checkbox, confirm, select } from "@inquirer/prompts";
import type { Agent } from "../agents/agent.ts";
import { excerpt } from "../base/text.ts";
import type { Overlap } from "../install/overlap.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Scope } from "../settings/source.ts";
import { fitted } from "./columns.ts";
import { safe } from "./output.ts";

// Results alone go to stdout.
const context = { output: process.stderr };

const MEANINGS: Record<Scope, string> = {
  user: "you, in every project",
  project: "everyone who works on this project",
  local: "you, in this project only",
};

export interface RecipeOption {
  recipe: Recipe;
  /** What to know about it here, such as the scopes that have it. */
  note?: string | undefined;
  checked?: boolean;
}

interface Item<Value> {
  value: Value;
  short: string;
  line: string;
  checked: boolean;
}

function checklist<Value>(
  message: string,
  items: Item<Value>[],
  required: boolean,
): Promise<Value[]> {
  const room = (process.stderr.columns || 80) - 4;
  const choices = items.map(({ line, ...item }) => ({
    ...item,
    name: fitted(line, room),
  }));
  // Once answered, the prompt shrinks to one line.
  const renderSelectedChoices = (chosen: readonly { short: string }[]): string =>
    chosen.length > 3
      ? `${chosen.length} of ${items.length}`
      : chosen.map(({ short }) => short).join(", ") || "none";
  const theme = { style: { renderSelectedChoices } };
  return checkbox({ message, choices, theme, pageSize: choices.length, required }, context);
}

export function pickRecipes(
  message: string,
  options: RecipeOption[],
  required = true,
): Promise<Recipe[]> {
  const width = Math.max(...options.map(({ recipe }) => recipe.name.length)) + 1;
  const items = options.map(({ recipe, note, checked = false }) => ({
    value: recipe,
    short: recipe.name,
    line: `${recipe.name.padEnd(width)}${note ? `(${safe(note)}) ` : ""}${recipe.summary}`,
    checked,
  }));
  return checklist(message, items, required);
}

export function pickAgents(agents: Agent[], inUse: Agent[]): Promise<Agent[]> {
  const items = agents.map((agent) => ({
    value: agent,
    short: agent.title,
    line: agent.title,
    checked: inUse.includes(agent),
  }));
  return checklist("For which agents?", items, true);
}

export function pickOverlaps(overlaps: Overlap[], ticked: Overlap[]): Promise<Overlap[]> {
  const items = overlaps.map((overlap) => {
    const recipes = overlap.replacements.map(({ recipe }) => recipe).join(" and ");
    const line = `${overlap.place} with ${recipes}: ${excerpt(overlap.command, 80)}`;
    return { value: overlap, short: recipes, line: safe(line), checked: ticked.includes(overlap) };
  });
  return checklist("Replace which of your hooks? Their scripts stay.", items, false);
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

export function askYesNo(message: string): Promise<boolean> {
  return confirm({ message, default: false }, { output: process.stderr });
}

export function pickOne<Item>(
  message: string,
  items: Item[],
  labelOf: (item: Item) => string,
): Promise<Item> {
  return select(
    { message, choices: items.map((value) => ({ name: labelOf(value), value })) },
    context,
  );
}

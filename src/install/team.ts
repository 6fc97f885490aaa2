import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { Refusal, UsageError } from "../base/errors.ts";
import { sentence } from "../base/text.ts";
import type { Recipe } from "../run/recipe.ts";
import { callTeamRecipes } from "../run/team/ask.ts";
import type { RecipeRecord } from "../run/team/record.ts";
import { hashOfText, RECIPE_NAME } from "../run/team/record.ts";
import type { Workspace } from "../settings/workspace.ts";
import { shown } from "../settings/workspace.ts";
import { readOrRefuse } from "./entries/settings-file.ts";
import { textOf } from "./folder.ts";
import { packageFile } from "./package-files.ts";
import type { Order } from "./plan/orders.ts";
import type { Snapshot, TeamRecipe } from "./snapshot.ts";
import { teamRecipesIn } from "./snapshot.ts";

// A team's own recipes. This is the only place where the CLI runs their code.

const PATIENCE_MS = 20_000;

export interface Description extends RecipeRecord {
  examples: Recipe["examples"];
}

/** Loads a recipe's file in another process, and refuses one that is broken. */
export function describeRecipe(workspace: Workspace, file: string, text: string): Description {
  const { project: root, cwd, home, env } = workspace;
  const where = { root, cwd, home, agent: DEFAULT_AGENT.name, temp: tmpdir() };
  const request = { recipes: [{ file, stored: {} }], where };
  const [reply] = callTeamRecipes(packageFile("dist/folder/start"), request, {
    env,
    timeLeft: () => PATIENCE_MS,
  });
  if (!reply || "error" in reply) throw new Refusal(sentence(reply?.error ?? "It did not load"));
  return { ...(reply.answer as unknown as Description), hash: hashOfText(text) };
}

export function recordOf({ examples: _, ...record }: Description): RecipeRecord {
  return record;
}

/** The team's recipes that are on, and have changed since they were noted. */
export function unnoted({ folder, scope, config }: Snapshot): TeamRecipe[] {
  return teamRecipesIn(folder, scope).filter(
    ({ name, isNoted }) => !isNoted && config?.recipes[name],
  );
}

export function requireRecipeName(name: string): void {
  if (!RECIPE_NAME.test(name)) {
    throw new UsageError(
      `"${name}" cannot be a recipe's name. Use lower-case letters, digits and dashes.`,
    );
  }
  if (RECIPES.some((recipe) => recipe.name === name)) {
    throw new Refusal(`${name} is the name of a built-in recipe. Choose another.`);
  }
}

/** Puts a recipe's file into a scope's folder, unless it is there already. */
export function copyRecipe(
  snapshot: Snapshot,
  path: string,
  { force }: { force?: boolean },
): Pick<Order, "files" | "noted"> & { recipe: Recipe } {
  const { workspace, folder, scope } = snapshot;
  if (!path.endsWith(".mjs"))
    throw new UsageError(
      `A recipe is an ES module whose name ends in .mjs, and ${basename(path)} does not.`,
    );
  const name = basename(path, ".mjs");
  requireRecipeName(name);
  const text = readOrRefuse(workspace, path);
  if (text === undefined) throw new Refusal(`There is no file ${shown(workspace, path)}.`);
  const present = teamRecipesIn(folder, scope).find((recipe) => recipe.name === name);
  const file = present?.file ?? `recipes/${name}.mjs`;
  const isSame =
    present !== undefined && hashOfText(textOf(folder, file) ?? "") === hashOfText(text);
  if (present && !isSame && (!force || file.startsWith("presets/"))) {
    const hint = file.startsWith("presets/") ? "Choose another name." : "--force overwrites it.";
    throw new Refusal(`${shown(workspace, join(folder.path, file))} is there already. ${hint}`);
  }
  if (present?.isNoted && isSame) return { recipe: present };
  const record = recordOf(describeRecipe(workspace, path, text));
  const recipe = { ...record, name, scope, on: () => record.handles };
  return { recipe, noted: { [name]: record }, files: new Map(isSame ? [] : [[file, text]]) };
}

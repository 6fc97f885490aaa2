import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { RECIPES } from "../../recipes/index.ts";
import { Refusal } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { isObject, objectIn } from "../base/json.ts";
import { forwardSlashes } from "../base/paths.ts";
import { privateFolder } from "../base/state-folder.ts";
import { describeOptions } from "../install/option-values.ts";
import type { Order } from "../install/plan/orders.ts";
import { fetchPreset, isGitSource } from "../install/presets/fetch.ts";
import type { Preset } from "../install/presets/preset.ts";
import {
  copyChanges,
  copyOf,
  hashOfPreset,
  presetProblems,
  presetsOf,
  recipeFilesOf,
} from "../install/presets/preset.ts";
import type { Snapshot } from "../install/snapshot.ts";
import { knownRecipes, teamRecipesIn } from "../install/snapshot.ts";
import { describeRecipe, recordOf } from "../install/team.ts";
import type { Config } from "../run/config.ts";
import { CONFIG_FILE, parseConfig } from "../run/config.ts";
import type { RecipeRecord } from "../run/team/record.ts";
import { RECIPE_NAME } from "../run/team/record.ts";
import { joinSides } from "../settings/documents/merge.ts";
import type { Workspace } from "../settings/workspace.ts";
import { diffOf } from "./diff.ts";
import type { Flags } from "./flags.ts";
import { canPrompt } from "./flags.ts";
import { printToUser, safe, warn } from "./output.ts";

// Shows a preset and asks, before any of its code runs.

export type PresetOrder = Pick<Order, "files" | "noted" | "edit">;

/** What `add` does to a scope for this preset. */
export async function addPreset(
  snapshot: Snapshot,
  source: string,
  flags: Flags,
): Promise<PresetOrder & { preset: Preset }> {
  const { workspace, config, folder } = snapshot;
  const recorded = isGitSource(source)
    ? source
    : forwardSlashes(relative(workspace.project, resolve(workspace.cwd, source))) || ".";
  const [name, known] = presetsOf(config).find(([, each]) => each.source === recorded) ?? [];
  const fetched = fetchPreset(workspace, recorded, known?.commit);
  const preset = { ...fetched, name: name ?? fetched.name };
  const isTaken =
    !known &&
    (presetsOf(config).some(([other]) => other === preset.name) ||
      copyOf(folder, preset.name).size > 0);
  if (
    isTaken ||
    !RECIPE_NAME.test(preset.name) ||
    knownRecipes(workspace).some(
      (recipe) => recipe.name === preset.name && !preset.files.has(`recipes/${recipe.name}.mjs`),
    )
  ) {
    throw new Refusal(
      `The name "${preset.name}" is taken, or cannot be a preset's. Nothing was changed.`,
    );
  }
  return { ...(await install(snapshot, preset, flags)), preset };
}

/** Restores each copy that is missing, and with `--latest` moves each preset to its newest commit. */
export async function updatePresets(
  snapshot: Snapshot,
  flags: Flags & { latest?: boolean },
): Promise<PresetOrder> {
  const { workspace, folder, config } = snapshot;
  const problems = presetProblems(folder, config);
  const orders: PresetOrder[] = [];
  for (const [name, { source, commit, hash }] of presetsOf(config)) {
    const problem = problems.find((each) => each.name === name);
    if (problem && !problem.isMissing && !flags.force) {
      if (flags.latest)
        throw new Refusal(`${problem.message}, so nothing was changed. --force overwrites it.`);
      warn(`${problem.message}, and stays so. --force restores it.`);
    } else if (problem || flags.latest) {
      if (!RECIPE_NAME.test(name)) throw new Refusal(`"${name}" cannot be a preset's name.`);
      const preset = { ...fetchPreset(workspace, source, flags.latest ? undefined : commit), name };
      if (!flags.latest && preset.hash !== hash) {
        throw new Refusal(
          `${source} no longer has what ${CONFIG_FILE} records. To take what it has, run: hookkit update --latest`,
        );
      }
      // What the team has recorded, it has agreed to.
      const isAgreed = preset.hash === hash;
      if (problem || !isAgreed || preset.commit !== commit)
        orders.push(await install(snapshot, preset, { ...flags, yes: flags.yes || isAgreed }));
    }
  }
  return joinOrders(orders);
}

export function joinOrders(orders: PresetOrder[]): PresetOrder {
  const edits = orders.flatMap(({ edit }) => edit ?? []);
  const files = new Map(orders.flatMap((order) => [...(order.files ?? [])]));
  const noted = Object.assign({}, ...orders.map((order) => order.noted));
  if (edits.length === 0) return { files, noted };
  return {
    files,
    noted,
    edit: (start, context) =>
      edits.reduce((json, edit) => edit(context.reread(json), context), start.json),
  };
}

async function install(snapshot: Snapshot, preset: Preset, flags: Flags): Promise<PresetOrder> {
  const { workspace, folder } = snapshot;
  const { name, source, commit, hash } = preset;
  requireFreeNames(snapshot, preset);
  const copy = copyOf(folder, name);
  if (hashOfPreset(copy) !== hash) {
    printToUser(...presetLines(preset, copy));
    if (!flags.dryRun) await confirm(flags);
  }
  const record = { source, ...(commit && { commit }), hash };
  return {
    files: hashOfPreset(copy) === hash ? new Map() : copyChanges(folder, name, preset.files),
    noted: flags.dryRun ? {} : describeAll(workspace, preset),
    edit: ({ json }) => ({
      ...json,
      recipes: following(objectIn(json, "recipes"), sectionsOf(copy), sectionsOf(preset.files)),
      presets: { ...objectIn(json, "presets"), [name]: record },
    }),
  };
}

/** A project's list stands in place of the preset's, so it gains and loses what that does. */
function following(
  recipes: JsonObject,
  before: Config["recipes"],
  after: Config["recipes"],
): JsonObject {
  const sections = Object.entries(recipes).map(([name, section]) => {
    if (!isObject(section)) return [name, section];
    const listsIn = (theirs: JsonObject = {}): JsonObject =>
      Object.fromEntries(Object.entries(theirs).filter(([key]) => Array.isArray(section[key])));
    return [
      name,
      { ...section, ...joinSides(section, listsIn(after[name]), listsIn(before[name])) },
    ];
  });
  return Object.fromEntries(sections);
}

function requireFreeNames({ folder, scope }: Snapshot, preset: Preset): void {
  const others = teamRecipesIn(folder, scope).filter(
    ({ file }) => !file.startsWith(`presets/${preset.name}/`),
  );
  const own = recipeFilesOf(preset).map(([name]) => name);
  for (const name of own) {
    if (!RECIPE_NAME.test(name) || [...RECIPES, ...others].some((recipe) => recipe.name === name)) {
      throw new Refusal(
        `The preset has a recipe "${name}", and that name is taken or not valid. Nothing was changed.`,
      );
    }
  }
  const unknown = Object.keys(sectionsOf(preset.files)).find(
    (name) => !own.includes(name) && !RECIPES.some((recipe) => recipe.name === name),
  );
  if (unknown)
    throw new Refusal(
      `The preset names the recipe "${unknown}", and has no file for it. Nothing was changed.`,
    );
}

function sectionsOf(files: Map<string, string>): Config["recipes"] {
  return parseConfig((path) => files.get(path)).config?.recipes ?? {};
}

/** A preset's source, and each recipe with its options. For a newer commit, only what changes. */
function presetLines({ name, source, commit, files }: Preset, copy: Map<string, string>): string[] {
  const [before, after] = [sectionsOf(copy), sectionsOf(files)];
  const optionsOf = (section: JsonObject | undefined): string =>
    describeOptions(section ?? {}).join(" ");
  const recipes = Object.keys({ ...before, ...after }).flatMap((recipe) => {
    const kind = files.has(`recipes/${recipe}.mjs`) ? " (its own code)" : "";
    if (!after[recipe]) return `  - ${recipe}`;
    if (!before[recipe]) return `  + ${recipe}${kind} ${optionsOf(after[recipe])}`;
    return isDeepStrictEqual(before[recipe], after[recipe])
      ? []
      : `  ~ ${recipe}: ${optionsOf(before[recipe]) || "defaults"} → ${optionsOf(after[recipe]) || "defaults"}`;
  });
  const paths = [...new Set([...copy.keys(), ...files.keys()])].filter(
    (path) => path !== CONFIG_FILE && copy.get(path) !== files.get(path),
  );
  const code = paths.flatMap((path) => {
    const [old, fresh] = [copy.get(path), files.get(path)];
    const diff = copy.size > 0 ? diffOf({ before: old, after: fresh }) : [];
    return [
      safe(`  ${fresh === undefined ? "-" : old === undefined ? "+" : "~"} ${path}`),
      ...diff,
    ];
  });
  return [
    safe(`Preset ${name}, from ${source}${commit ? ` at ${commit}` : ""}`),
    ...recipes.map((line) => safe(line.trimEnd())),
    ...code,
  ];
}

async function confirm(flags: Flags): Promise<void> {
  if (flags.yes) return;
  if (!canPrompt(flags))
    throw new Refusal("Its code will run as you, so this needs --yes. Nothing was changed.");
  const { askYesNo } = await import("./prompts.ts");
  if (!(await askYesNo("Its code will run as you, and for your team. Go on?")))
    throw new Refusal("Nothing was changed.");
}

/** A recipe may import its neighbours, so all are loaded from a copy of the whole preset. */
function describeAll(workspace: Workspace, preset: Preset): Record<string, RecipeRecord> {
  const scratch = mkdtempSync(join(privateFolder(), "preset-"));
  try {
    for (const [path, text] of preset.files) {
      mkdirSync(dirname(join(scratch, path)), { recursive: true });
      writeFileSync(join(scratch, path), text);
    }
    const on = recipeFilesOf(preset).filter(([name]) => sectionsOf(preset.files)[name]);
    return Object.fromEntries(
      on.map(([name, path]) => [
        name,
        recordOf(describeRecipe(workspace, join(scratch, path), preset.files.get(path) ?? "")),
      ]),
    );
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

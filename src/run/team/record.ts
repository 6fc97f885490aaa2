import { join } from "node:path";
import type { Triggers } from "../../agents/triggers.ts";
import { ALL_TOOLS } from "../../agents/triggers.ts";
import { kindOf, readIfAble, realDisk } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject, objectIn, parseObject } from "../../base/json.ts";
import { sha256 } from "../../base/sha256.ts";
import { withLf } from "../../base/text.ts";
import { joinSides, parseSides } from "../../settings/documents/merge.ts";
import type { Config } from "../config.ts";
import { listsThatAddUp } from "../options.ts";
import type { Catalogue } from "../process.ts";
import type { Recipe } from "../recipe.ts";

// What `add` and `update` have noted of a team's own recipes, so that nothing must be run to list
// them, and a hook loads only those that an event concerns.

export const RECORD_FILE = ".installed";

/** All that is known of a team's recipe without running it. */
export interface RecipeRecord extends Pick<Recipe, "summary" | "options" | "isGuard"> {
  handles: Triggers;
  /** Of its file's text when this was noted. */
  hash: string;
}

export const RECIPE_NAME = /^[a-z][a-z\d-]{0,63}$/;

/** The file of a team's recipe: its own, or else a preset's. */
function teamFile(folder: string, name: string): string | undefined {
  if (!RECIPE_NAME.test(name)) return undefined;
  const presets = realDisk
    .list(join(folder, "presets"))
    .map((each) => join(folder, "presets", each.name));
  return [folder, ...presets].map((at) => join(at, "recipes", `${name}.mjs`)).find(kindOf);
}

/** The same whatever line ends git has checked it out with. */
export function hashOfText(text: string): string {
  return sha256(withLf(text).replace(/^\uFEFF/, "")).slice(0, 16);
}

export function readRecord(text = ""): JsonObject {
  const sides = parseSides(text);
  return sides ? joinSides(...sides) : (parseObject(text.trim()) ?? {});
}

export function recipeRecord(record: JsonObject, name: string): RecipeRecord | undefined {
  const noted = objectIn(record.recipes, name);
  const isWhole = isObject(noted.handles) && isObject(noted.options);
  return isWhole ? (noted as unknown as RecipeRecord) : undefined;
}

export const EVERYTHING = {
  before: ALL_TOOLS,
  after: ALL_TOOLS,
  sessionStart: true,
  prompt: true,
  stop: true,
};

/** The team's recipes that hookkit.json names. One that has changed since it was noted sees every event. */
export function teamCatalogue(
  folder: string,
  config: Config | undefined,
  builtIn: Catalogue,
): Catalogue {
  const names = Object.keys(config?.recipes ?? {}).filter((name) => !Object.hasOwn(builtIn, name));
  if (names.length === 0) return {};
  const record = readRecord(readIfAble(join(folder, RECORD_FILE)));
  const entries = names.flatMap((name) => {
    const file = teamFile(folder, name);
    if (!file) return [];
    const noted = recipeRecord(record, name);
    const handles = noted?.hash === hashOfText(readIfAble(file) ?? "") ? noted.handles : EVERYTHING;
    const addsUp = noted ? listsThatAddUp(noted) : [];
    return [[name, { scope: "project", isGuard: noted?.isGuard ?? true, handles, addsUp, file }]];
  });
  return Object.fromEntries(entries);
}

import { join } from "node:path";
import { DEFAULT_AGENT } from "../agents/index.ts";
import { readIfAble } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { isObject, objectIn, stringsIn } from "../base/json.ts";
import type { JsonDocument } from "../settings/documents/json.ts";
import { parseJson } from "../settings/documents/json.ts";
import { joinSides, parseSides } from "../settings/documents/merge.ts";

// hookkit.json. People edit it by hand and git merges it, so hooks run on what can be read, and
// doctor reports the rest.

export const CONFIG_FILE = "hookkit.json";

export interface Config {
  /** The file as it is written, with the keys that this version does not know. */
  json: JsonObject;
  agents: string[];
  /** The section of each recipe that is on: a preset's, with the file's own on top. */
  recipes: Record<string, JsonObject>;
  /** The sections that presets bring, by recipe. */
  inherited: Record<string, { preset: string; section: JsonObject }>;
}

export interface ConfigFile extends JsonDocument {
  /** Nothing if the file does not say what runs. With a merge conflict, what both sides come to. */
  config: Config | undefined;
  /** The two sides of a merge conflict, if they can be read. */
  sides: [JsonObject, JsonObject] | undefined;
}

/** Gives the text of a file by its path from hookkit's folder. */
export type ReadFile = (path: string) => string | undefined;

export function readConfig(folder: string): ConfigFile {
  return parseConfig((path) => readIfAble(join(folder, path)));
}

export function parseConfig(read: ReadFile): ConfigFile {
  const text = read(CONFIG_FILE) ?? "";
  const document = parseJson(text);
  const sides = document.error && parseSides(text);
  const json = sides ? joinSides(...sides) : document.root?.value;
  const isWhole = isObject(json) && isObject(json.recipes);
  return { ...document, sides, config: isWhole ? configOf(json, read) : undefined };
}

export function configOf(json: JsonObject, read: ReadFile = () => undefined): Config {
  const inherited: Config["inherited"] = {};
  for (const preset of Object.keys(objectIn(json, "presets"))) {
    const theirs = parseJson(read(`presets/${preset}/${CONFIG_FILE}`) ?? "").root?.value;
    for (const [name, section] of Object.entries(objectIn(theirs, "recipes"))) {
      if (isObject(section))
        inherited[name] = { preset, section: { ...inherited[name]?.section, ...section } };
    }
  }
  const own = objectIn(json, "recipes");
  const sections = Object.keys({ ...inherited, ...own })
    .filter((name) => own[name] !== false)
    .map((name) => [name, { ...inherited[name]?.section, ...objectIn(own, name) }]);
  const agents = stringsIn(json.agents ?? DEFAULT_AGENT.name);
  return { json, agents, recipes: Object.fromEntries(sections), inherited };
}

export function agentsOf({ agents, recipes }: Config, recipe: string): string[] {
  return Object.hasOwn(recipes, recipe) ? stringsIn(recipes[recipe]?.agents ?? agents) : [];
}

/** A recipe's options and matcher for one agent. Nothing if the recipe does not run there. */
export function sectionFor(config: Config, recipe: string, agent: string): JsonObject | undefined {
  return agentsOf(config, recipe).includes(agent)
    ? flattened(config.recipes[recipe], agent)
    : undefined;
}

export function flattened(section: JsonObject | undefined, agent: string): JsonObject {
  const { agents: _, perAgent, ...common } = section ?? {};
  return { ...common, ...objectIn(perAgent, agent) };
}

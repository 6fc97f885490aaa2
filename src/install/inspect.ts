import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import type { Site } from "../agents/sites.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { readExactly, Unreadable } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { type JsonDocument, parseJson } from "../documents/json.ts";
import { OPTIONS_FILE, type Options, withDefaults } from "../runtime/options.ts";
import type { Handler, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { plainCommand, scriptNamedBy } from "./command-line.ts";
import { readConfig } from "./config.ts";
import { bundledScript, VERSION } from "./package-files.ts";
import { isNewer, readHeader, withLf } from "./script-header.ts";

export type ScriptState = "current" | "outdated" | "newer" | "edited" | "script missing";

export interface Script {
  path: string;
  /** Nothing if it is missing, or cannot be read as text. */
  text: string | undefined;
  state: ScriptState;
  /** What its header says, if it has one. */
  version: string | undefined;
}

/** A recipe as it stands at one site. */
export interface Installed {
  recipe: Recipe;
  site: Site;
  handlers: Handler[];
  script: Script;
  /** The script's state, unless the entries lead somewhere else, as after a move. */
  state: ScriptState;
  /** The options in hookkit.json, as they are written. */
  stored: JsonObject;
  options: Options;
}

export const MAX_SCRIPT_MB = 1;

export function readScript(site: Site, recipe: Recipe): Script {
  const path = join(site.folder, recipe.name);
  let text: string | undefined;
  try {
    text = readExactly(path, MAX_SCRIPT_MB);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { path, text, state: "edited", version: undefined };
  }
  if (text === undefined) return { path, text, state: "script missing", version: undefined };
  if (withLf(text) === bundledScript(recipe)) {
    return { path, text, state: "current", version: VERSION };
  }
  const header = readHeader(text);
  if (!header?.intact) return { path, text, state: "edited", version: header?.version };
  const state = isNewer(header.version, VERSION) ? "newer" : "outdated";
  return { path, text, state, version: header.version };
}

export function optionsPath(site: Site): string {
  return join(site.folder, OPTIONS_FILE);
}

/** hookkit.json as far as it can be read. An unreadable one comes back with its error. */
export function readOptionsFile(site: Site): JsonDocument | undefined {
  try {
    const text = readExactly(optionsPath(site), MAX_SCRIPT_MB);
    if (text === undefined) return undefined;
    const document = parseJson(text);
    // The scripts read it as strict JSON.
    const loose = document.comments[0]?.offset ?? document.trailingCommas[0];
    if (loose !== undefined) {
      document.error ??= { offset: loose, message: "JSON has no comments or trailing commas" };
    }
    if (document.root && document.root.kind !== "object") {
      document.error ??= { offset: document.root.offset, message: "it must be an object" };
    }
    return document;
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return { ...parseJson(""), error: { offset: 0, message: `it ${error.message}` } };
  }
}

export function handlersOf(site: Site, source: Source | undefined, recipe: Recipe): Handler[] {
  return (source?.handlers ?? []).filter((handler) => scriptNamedBy(site, handler) === recipe.name);
}

/** The recipes that have entries at these sites. */
export function findInstalled(workspace: Workspace, sites: Site[], sources: Source[]): Installed[] {
  return sites.flatMap((site) => {
    const source = sources.find(({ file }) => file === site.settings);
    if (!source?.text.includes("hookkit")) return [];
    const { options: sections } = readConfig(readOptionsFile(site)?.root?.value);
    return RECIPES.flatMap((recipe) => {
      const handlers = handlersOf(site, source, recipe);
      if (handlers.length === 0) return [];
      const script = readScript(site, recipe);
      const targets = handlers.flatMap(
        (handler) => plainCommand(workspace, site, handler)?.target ?? [],
      );
      const astray = targets.some((target) => target !== realPath(script.path));
      const section = sections[recipe.name];
      const stored = isObject(section) ? section : {};
      const state = astray ? "script missing" : script.state;
      return {
        recipe,
        site,
        handlers,
        script,
        state,
        stored,
        options: withDefaults(recipe.options, stored),
      };
    });
  });
}

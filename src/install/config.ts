import { isObject, type JsonObject } from "../base/json.ts";

// hookkit.json: each recipe's options under its name, and under `_undo` what `remove` needs to know.

export const UNDO_KEY = "_undo";

/** What `remove` cannot tell from the settings alone. */
export interface Undo {
  /** Containers that were there and empty, by JSON pointer, with the space between their brackets. */
  empty: Record<string, string>;
  /** The settings file was there, with no JSON in it. */
  blankFile: boolean;
  /** Folders that were there and empty, from the agent's folder. */
  emptyFolders: string[];
  /** The top-level keys that `add` put in, such as `version`. */
  addedKeys: string[];
  /** The deny rules that `add` put in, by recipe. */
  denyRules: Record<string, string[]>;
}

export interface Config {
  options: JsonObject;
  undo: Undo;
}

export function readConfig(json: unknown): Config {
  const { [UNDO_KEY]: stored, ...options } = isObject(json) ? json : {};
  const undo = isObject(stored) ? stored : {};
  const strings = (value: unknown): string[] =>
    Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
  const empty = Object.entries(isObject(undo.empty) ? undo.empty : {}).filter(
    (entry): entry is [string, string] =>
      typeof entry[1] === "string" && /^[ \t\n]*$/.test(entry[1]),
  );
  // Format 1 kept one list, for the only recipe that had such rules.
  const rules = isObject(undo.denyRules) ? undo.denyRules : { "protect-files": undo.denyRules };
  const denyRules = Object.entries(rules)
    .map(([recipe, list]) => [recipe, strings(list)] as const)
    .filter(([, list]) => list.length > 0);
  return {
    options,
    undo: {
      // A later version may record more.
      ...undo,
      empty: Object.fromEntries(empty),
      blankFile: undo.blankFile === true,
      emptyFolders: strings(undo.emptyFolders),
      addedKeys: strings(undo.addedKeys),
      denyRules: Object.fromEntries(denyRules),
    },
  };
}

/** The file's content, without the parts that hold nothing. */
export function configJson({ options, undo }: Config): JsonObject {
  const filled = (object: object): JsonObject =>
    Object.fromEntries(
      Object.entries(object).filter(([, value]) =>
        typeof value === "object" && value ? Object.keys(value).length > 0 : value,
      ),
    );
  return filled({ ...options, [UNDO_KEY]: filled(undo) });
}

/** Short lists stay on one line, as Prettier would leave them. */
export function configText(json: JsonObject): string {
  const text = JSON.stringify(json, null, 2).replace(/^.*\[\n(?: +".*\n)+ +\],?/gm, (list) => {
    const line = list.replace(/,\n +/g, ", ").replace(/\n +/g, "");
    return line.length <= 80 ? line : list;
  });
  return `${text}\n`;
}

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { Site } from "../agents/sites.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { OPTIONS_FILE } from "../run/options.ts";
import { type JsonDocument, parseJson } from "../settings/documents/json.ts";
import { append, detach, replace } from "../settings/documents/splice.ts";
import { member, members } from "../settings/documents/tree.ts";
import { type Config, configJson, configText, readConfig } from "./config.ts";
import { type Folder, MAX_SCRIPT_MB } from "./folder.ts";
import { type Resolution, resolveConflict } from "./options-conflict.ts";
import type { FileChange } from "./plan.ts";
import { withLf } from "./script-header.ts";

/** hookkit.json as far as it can be read. */
export interface OptionsFile extends JsonDocument {
  path: string;
  /** What it says. With a merge conflict, what both sides come to. */
  config: Config;
  /** For a merge conflict whose sides can be read. */
  conflict: Resolution | undefined;
}

export function readOptionsFile(folder: Folder): OptionsFile | undefined {
  const text = folder.files.get(OPTIONS_FILE);
  if (text === undefined) return undefined;
  const document = parseJson(text ?? "");
  const { root } = document;
  if (text === null) {
    document.error = { offset: 0, message: `it is not UTF-8 text of at most ${MAX_SCRIPT_MB} MB` };
  } else if (root && root.kind !== "object") {
    document.error = { offset: root.offset, message: "it must be an object" };
  }
  const conflict = document.error && resolveConflict(document.text);
  const config = readConfig(conflict?.json ?? root?.value);
  return { ...document, path: join(folder.path, OPTIONS_FILE), config, conflict };
}

/** People edit this file too, so it changes only when its meaning does, and keeps their layout. */
export function optionsChange(
  site: Site,
  file: OptionsFile | undefined,
  config: Config,
): FileChange[] {
  const json = configJson(config);
  const stored = configJson(file?.config ?? readConfig({}));
  if (!file?.conflict && isDeepStrictEqual(json, stored)) return [];
  const isNeeded = Object.keys(json).length > 0 || Boolean(file?.comments.length);
  const after = isNeeded ? textFor(file, json) : undefined;
  return [{ path: join(site.folder, OPTIONS_FILE), role: "options", before: file?.text, after }];
}

function textFor(file: OptionsFile | undefined, json: JsonObject): string {
  const value = file?.root?.value;
  if (file && isObject(value) && withLf(file.text) !== configText(value)) {
    return splicedTo(file, [], json).text;
  }
  const text = configText(json);
  return file?.text.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
}

/** Gives the object at these keys a new value, and touches only the members that differ. */
function splicedTo(start: JsonDocument, keys: string[], json: JsonObject): JsonDocument {
  let document = start;
  const present = members(member(start.root, ...keys)).map(({ key }) => key);
  // New members go in first: an object that is emptied on the way would lose its layout.
  for (const key of new Set([...Object.keys(json), ...present])) {
    const value = Object.hasOwn(json, key) ? json[key] : undefined;
    const holder = member(document.root, ...keys);
    const node = member(holder, key);
    if (!holder || isDeepStrictEqual(node?.value, value)) continue;
    if (!node) document = append(document, holder, key, value);
    else if (value === undefined) document = detach(document, holder, node);
    else if (isObject(value) && node.kind === "object") {
      document = splicedTo(document, [...keys, key], value);
    } else document = replace(document, node, value);
  }
  return document;
}

import { basename } from "node:path";
import { textIfAny } from "../../agents/payload.ts";
import { objectIn } from "../../base/json.ts";
import { sha256 } from "../../base/sha256.ts";
import type { Config } from "../../run/config.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import { hashOfText } from "../../run/team/record.ts";
import { parseJson } from "../../settings/documents/json.ts";
import type { Folder } from "../folder.ts";

// A preset is a folder with a hookkit.json and a recipes/ folder. A project holds a copy of it, and
// its own hookkit.json says where that came from.

/** What hookkit.json records of a preset. */
export interface PresetRecord {
  source: string;
  commit?: string | undefined;
  hash: string;
}

export interface Preset extends PresetRecord {
  name: string;
  /** Each file's text, by its path in the preset. */
  files: Map<string, string>;
}

export function presetsOf(config: Config | undefined): [name: string, PresetRecord][] {
  const presets = objectIn(config?.json, "presets");
  return Object.keys(presets).map((name) => {
    const { source, commit, hash } = objectIn(presets, name);
    return [name, { source: String(source), commit: textIfAny(commit), hash: String(hash) }];
  });
}

/** The files of a project's copy, by their paths in the preset. */
export function copyOf(folder: Folder, name: string): Map<string, string> {
  const prefix = `presets/${name}/`;
  const own = [...folder.files].filter(
    ([path]) => path.startsWith(prefix) && basename(path) !== ".DS_Store",
  );
  return new Map(own.map(([path, text]) => [path.slice(prefix.length), text ?? ""]));
}

/** The layout of its hookkit.json does not count, since a project's formatter may change it. */
export function hashOfPreset(files: Map<string, string>): string {
  const meaning = (path: string, text: string): string =>
    path === CONFIG_FILE ? JSON.stringify(parseJson(text).root?.value ?? text) : text;
  const lines = [...files].map(([path, text]) => `${path} ${hashOfText(meaning(path, text))}`);
  return sha256(lines.sort().join("\n")).slice(0, 32);
}

export function presetProblems(
  folder: Folder,
  config: Config | undefined,
): { name: string; isMissing: boolean; message: string }[] {
  return presetsOf(config).flatMap(([name, { hash }]) => {
    const files = copyOf(folder, name);
    if (hashOfPreset(files) === hash) return [];
    const isMissing = files.size === 0;
    return {
      name,
      isMissing,
      message: `The copy of the preset ${name} ${isMissing ? "is missing" : "was edited"}`,
    };
  });
}

/** The changes to hookkit's folder that leave this copy of a preset or, with no files, none. */
export function copyChanges(
  folder: Folder,
  name: string,
  files = new Map<string, string>(),
): Map<string, string | undefined> {
  const paths = [...copyOf(folder, name).keys(), ...files.keys()];
  return new Map(paths.map((path) => [`presets/${name}/${path}`, files.get(path)]));
}

export function recipeFilesOf({ files }: Pick<Preset, "files">): [name: string, path: string][] {
  return [...files.keys()].flatMap((path) => {
    const name = /^recipes\/([^/]+)\.mjs$/.exec(path)?.[1];
    return name ? [[name, path] as [string, string]] : [];
  });
}

import { basename, join, posix } from "node:path";
import type { Site } from "../../agents/sites.ts";
import { append } from "../../base/collections.ts";
import { hasConflict } from "../../base/conflict.ts";
import type { JsonObject } from "../../base/json.ts";
import { objectIn } from "../../base/json.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { sha256 } from "../../base/sha256.ts";
import { withLf } from "../../base/text.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import type { JsonDocument } from "../../settings/documents/json.ts";
import { parseJson } from "../../settings/documents/json.ts";
import { joinSides, parseSides } from "../../settings/documents/merge.ts";
import type { Handler, Source } from "../../settings/source.ts";
import type { FileState, Folder, FolderFile } from "../folder.ts";
import { readFolder, textOf, worstOf } from "../folder.ts";
import { readHeader } from "../stamp.ts";

// Reads an install of format 1 or 2. Those had a folder for each agent, and in it a script for each
// recipe, with entries of its own.

export interface OldRecipe {
  name: string;
  handlers: Handler[];
  stored: JsonObject;
  script: FolderFile;
  /** The file that its state comes from: the script, or one that it loads. */
  worst: FolderFile;
}

export interface OldInstall {
  site: Site;
  folder: Folder;
  options: JsonDocument;
  undo: JsonObject;
  recipes: OldRecipe[];
}

const FRONT = "lib/front";
/** A file in lib/ is named by the hash of its text. */
const HASHED = /^lib\/.+-([\da-f]{8})$/;
const LOADS = /require\("(\.\/[\w/.-]+-[\da-f]{8})"\)/g;

const PATH = String.raw`"(?:\$\{\w+\}/|\$\w+/|\$env:\w+/|\$\(git rev-parse --show-(?:toplevel\)/|cdup\)))?(?:[^"$\x60\\]|\\.)*"`;
const FLAG = String.raw`(?: --agent \w+)?`;
const CANNOT_START = String.raw`echo "(?:\{\\"\w+\\":\\"(?:Tell the user: )?)?hookkit cannot start\. Run: hookkit update(?:\\"\}"|" >&2; exit 1)`;
const BEFORE_FRONT = String.raw`via=hookkit \$\{\w+:\+true\} |root=\.; until \[ -e \$root/\.git \] \|\| \[ \$root -ef / \]; do root=\$root/\.\.; done; `;
const THROUGH_FRONT = String.raw`(?:${BEFORE_FRONT})?exec sh -c 'command \. "\$0"; ${CANNOT_START}' ${PATH} [\w-]+${FLAG}`;
const PLAIN_COMMAND = new RegExp(
  `^(?:(?:${THROUGH_FRONT}; )?node ${PATH}${FLAG}(?:; exit 0)?|${THROUGH_FRONT} # runs ${PATH})$`,
);
const COMMAND_KEYS = ["command", "commandWindows", "powershell"];

export function oldFolderOf({ base, scope }: Site): string {
  return join(base, "hooks", scope === "local" ? "hookkit-local" : "hookkit");
}

/** The old script that a handler names. */
export function oldScriptOf(site: Site, { fields }: Handler): string | undefined {
  const line = forwardSlashes([fields.command, fields.args].flat().join(" ")).replace(
    /["']?\/+/g,
    "/",
  );
  // The user's folder can have any name.
  const above = site.scope === "user" ? "" : basename(site.base);
  const [, ...rests] = line.split(`${above}/hooks/${basename(oldFolderOf(site))}/`);
  // After the folder comes a script, or the front with a script's name as its argument.
  return rests
    .map((rest) => /^(?:lib\/front["']? +)?([a-z][a-z\d-]*)(?![^"'\s;&|)])/.exec(rest)?.[1])
    .find(Boolean);
}

/** Whether its commands are exactly as an earlier hookkit wrote them. */
export function isPlainOldEntry({ fields }: Handler): boolean {
  return (
    !fields.args &&
    COMMAND_KEYS.every(
      (key) => fields[key] === undefined || PLAIN_COMMAND.test(String(fields[key])),
    )
  );
}

export function readOldInstall(site: Site, source: Source | undefined): OldInstall {
  const folder = readFolder(oldFolderOf(site));
  const options = parseJson(textOf(folder, CONFIG_FILE) ?? "");
  const sides = options.error && parseSides(options.text);
  const json = sides ? joinSides(...sides) : options.root?.value;
  if (sides) options.error = undefined;
  const byScript = new Map<string, Handler[]>();
  for (const handler of source?.handlers ?? []) {
    const script = oldScriptOf(site, handler);
    if (script) append(byScript, script, handler);
  }
  const recipes = Array.from(byScript, ([name, handlers]): OldRecipe => {
    const withFront = handlers.some(({ fields }) => String(fields.command).includes(`/${FRONT}`));
    const files = [...filesLoadedBy(folder, name), ...(withFront ? [FRONT] : [])].map((file) =>
      oldFile(folder, file),
    );
    const { launcher: _, ...stored } = objectIn(json, name);
    return { name, handlers, stored, script: oldFile(folder, name), worst: worstOf(files) };
  });
  const undo = objectIn(json, "_undo");
  // Format 1 kept one list, for the only recipe that had such rules.
  const denyRules = Array.isArray(undo.denyRules)
    ? { "protect-files": undo.denyRules }
    : undo.denyRules;
  return { site, folder, options, undo: { ...undo, denyRules }, recipes };
}

function filesLoadedBy(folder: Folder, script: string): string[] {
  const found = new Set([script]);
  for (const path of found) {
    for (const [, name = ""] of (textOf(folder, path) ?? "").matchAll(LOADS)) {
      const target = posix.join(posix.dirname(path), name);
      if (target.startsWith("lib/")) found.add(target);
    }
  }
  return [...found];
}

/** One that is as an earlier hookkit wrote it is `outdated`. */
export function oldFile(folder: Folder, name: string): FolderFile {
  const text = folder.files.get(name);
  const header = readHeader(text ?? "");
  const is = (state: FileState): FolderFile => ({
    name,
    path: join(folder.path, name),
    state,
    version: header?.version,
  });
  if (typeof text !== "string") return is(text === null ? "edited" : "script missing");
  if (hasConflict(text)) return is("conflicted");
  const [, hash] = HASHED.exec(name) ?? [];
  return is(
    (hash ? sha256(withLf(text)).startsWith(hash) : header?.intact) ? "outdated" : "edited",
  );
}

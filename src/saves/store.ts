import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { readIfAble, statsOf } from "../base/files.ts";
import { isObject, parseObject } from "../base/json.ts";
import { personalFiles, personalFolder, type User } from "../base/state-folder.ts";
import { excerpt, plural } from "../base/text.ts";

// A save is a folder in the personal state folder. Its record is written last, so a folder
// without one is a save that is under way, or was cut off.

const PART = "saves";
const RECORD = "save.json";
const DAY_MS = 24 * 60 * 60_000;
const MAX_AGE_MS = 14 * DAY_MS;
const MAX_TOTAL_BYTES = 2 ** 30;
/** Each save counts as at least this much, which also bounds their number. */
const MIN_BYTES = 2 ** 19;

export interface SavedFile {
  kind: "file";
  path: string;
  /** From the save's folder. */
  copy: string;
  /** It was saved in case a delete meant it. */
  onlyIfGone?: boolean;
}

/** The version of a file that only the index held. */
export interface SavedStaged extends Pick<SavedFile, "path" | "copy"> {
  kind: "staged";
  /** Of the checkout whose index it was. */
  root: string;
  blob: string;
  mode: string;
}

export interface SavedCommits {
  /** `commits` are those that a branch left behind when it moved. */
  kind: "branch" | "tag" | "commits" | "stash";
  /** The ref's short name, or a stash's message. */
  name: string;
  commit: string;
  gitDir: string;
  /** The pack with their objects. */
  copy: string;
}

export type SavedItem = SavedFile | SavedStaged | SavedCommits;

export interface SaveRecord {
  time: string;
  project: string;
  command: string;
  /** A delete counts as a discard. */
  kind: "discard" | "overwrite";
  bytes: number;
  items: SavedItem[];
  restored?: boolean;
}

export interface Save extends SaveRecord {
  id: string;
  folder: string;
}

/** An empty folder for a new save. Parallel sessions never get the same one. */
export function startSave(user: User): Pick<Save, "id" | "folder"> {
  const id = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  const folder = join(personalFolder(user, PART), id);
  mkdirSync(folder, { mode: 0o700 });
  return { id, folder };
}

export function writeRecord({ id: _id, folder, ...record }: Save): void {
  writeFileSync(join(folder, RECORD), `${JSON.stringify(record, null, 2)}\n`, { mode: 0o600 });
}

export function deleteSave({ folder }: Pick<Save, "folder">): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Newest first. */
export function readSaves(user: User): Save[] {
  const saves = personalFiles(user, PART).flatMap((folder) => {
    const record = parseObject(readIfAble(join(folder, RECORD)));
    return isRecord(record) ? { ...record, id: basename(folder), folder } : [];
  });
  return saves.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

function isRecord(value: unknown): value is SaveRecord {
  if (!isObject(value) || !Array.isArray(value.items)) return false;
  const copies = value.items.map((item) => item?.copy);
  return [value.time, value.project, value.command, ...copies].every(
    (field) => typeof field === "string",
  );
}

/** Deletes saves that are too old, then the oldest of the rest until they fit. */
export function pruneSaves(user: User): void {
  const saves = new Map(readSaves(user).map((save) => [save.folder, save]));
  let total = 0;
  for (const folder of new Set([...saves.keys(), ...personalFiles(user, PART)])) {
    const save = saves.get(folder);
    total += Math.max(save?.bytes ?? 0, MIN_BYTES);
    const made = Math.min(statsOf(folder)?.mtimeMs ?? 0, save ? Date.parse(save.time) : Infinity);
    const isStale = Date.now() - made > (save ? MAX_AGE_MS : DAY_MS);
    if (isStale || (save && total > MAX_TOTAL_BYTES)) attempt(() => deleteSave({ folder }));
  }
}

/** `2 files, 1 stash and the branch spike` */
export function describeItems(items: readonly SavedItem[]): string {
  const files = new Set(items.flatMap((item) => ("path" in item ? item.path : []))).size;
  const parts = files > 0 ? [plural(files, "file")] : [];
  const stashes = items.filter(({ kind }) => kind === "stash").length;
  if (stashes > 0) parts.push(stashes === 1 ? "1 stash" : `${stashes} stashes`);
  const refs = items.flatMap((item) => ("path" in item || item.kind === "stash" ? [] : item));
  if (refs.length > 3) parts.push(`the commits of ${refs.length} refs`);
  else {
    for (const { kind, name } of refs) {
      parts.push(`the ${kind === "commits" ? "commits of" : kind} ${excerpt(name, 80)}`);
    }
  }
  return parts.join(", ").replace(/, ([^,]*)$/, " and $1");
}

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { once } from "../base/collections.ts";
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

/** Deletes saves that are too old, then those that matter least until the rest fit. */
export function pruneSaves(user: User): void {
  const saves = readSaves(user);
  const byFolder = new Map(saves.map((save) => [save.folder, save]));
  for (const folder of personalFiles(user, PART)) {
    const save = byFolder.get(folder);
    const made = Math.min(statsOf(folder)?.mtimeMs ?? 0, save ? Date.parse(save.time) : Infinity);
    if (Date.now() - made <= (save ? MAX_AGE_MS : DAY_MS)) continue;
    attempt(() => deleteSave({ folder }));
    byFolder.delete(folder);
  }
  for (const save of overLimit([...byFolder.values()])) attempt(() => deleteSave(save));
}

/**
 * The saves that must go for the rest to fit. Older versions of a file and guesses go first, and a
 * deleted file last. The project that takes most room gives way, so it cannot empty another's.
 */
function overLimit(saves: Save[]): Save[] {
  const sizeOf = (save: Save): number => Math.max(save.bytes, MIN_BYTES);
  const used = new Map<string, number>();
  for (const save of saves) used.set(save.project, (used.get(save.project) ?? 0) + sizeOf(save));
  const total = (): number => [...used.values()].reduce((sum, size) => sum + size, 0);
  if (total() <= MAX_TOTAL_BYTES) return [];

  const worth = worthOf(saves);
  const order = (save: Save): number[] => [
    Math.min(worth(save), 1),
    -(used.get(save.project) ?? 0),
    worth(save),
    -Math.floor(Math.log2(sizeOf(save))),
    Date.parse(save.time),
  ];
  // The newest has just been reported to the user.
  const left = saves.slice(1);
  const going: Save[] = [];
  while (total() > MAX_TOTAL_BYTES) {
    left.sort(
      (a, b) =>
        order(b)
          .map((value, at) => value - (order(a)[at] ?? 0))
          .find(Boolean) ?? 0,
    );
    const save = left.pop();
    if (!save) break;
    going.push(save);
    used.set(save.project, (used.get(save.project) ?? 0) - sizeOf(save));
  }
  return going;
}

/** 2 for a save that holds something that is gone, 1 for a file's latest version, and else 0. */
function worthOf(saves: Save[]): (save: Save) => number {
  const latest = new Map<string, Save>();
  for (const save of [...saves].reverse()) {
    for (const item of save.items) if ("path" in item) latest.set(item.path, save);
  }
  const ofItem = (item: SavedItem, save: Save): number => {
    if (item.kind !== "file") return 2;
    if (statsOf(item.path) && item.onlyIfGone) return 0;
    if (latest.get(item.path) !== save) return Number(save.kind === "discard");
    return save.kind === "discard" || !statsOf(item.path) ? 2 : 1;
  };
  return once((save: Save) => Math.max(0, ...save.items.map((item) => ofItem(item, save))));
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

import { mkdirSync, rmSync } from "node:fs";
import { basename, join } from "node:path";
import { readIfAble, statsOf, writeWhole } from "../base/files.ts";
import { isObject, parseObject } from "../base/json.ts";
import { personalFiles, personalFolder, stateFolder, type User } from "../base/state-folder.ts";
import { excerpt, plural } from "../base/text.ts";

// A save is a folder in the personal state folder. Its record is written last, so a folder
// without one is a save that is under way, or was cut off.

export const SAVES = "saves";
const RECORD = "save.json";

export interface SavedFile {
  kind: "file";
  path: string;
  /** From the save's folder. */
  copy: string;
  /** The file was saved in case a delete meant it. */
  onlyIfGone?: boolean;
  /** The file was saved in case the call would overwrite it. */
  isGuess?: boolean;
  /** The session had made it. */
  isOwn?: boolean;
  /** The file's hash just after the call, or "" if it was gone. */
  after?: string;
  /** The call turned out to leave its work in place. */
  isSpared?: boolean;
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

interface SaveRecord {
  time: string;
  project: string;
  command: string;
  /** A delete counts as a discard. */
  kind: "discard" | "overwrite";
  bytes: number;
  items: SavedItem[];
  restored?: boolean;
  /** What the call did has been looked at, so `after` and `isSpared` are known. */
  isSettled?: boolean;
  /** The modes of the folders above its files, where they are unusual. */
  folders?: Record<string, number>;
  /** Tells the project's folder again after a rename. */
  identity?: string | undefined;
}

export interface Save extends SaveRecord {
  id: string;
  folder: string;
}

/** An empty folder for a new save. Parallel sessions never get the same one. */
export function startSave(user: User): Pick<Save, "id" | "folder"> {
  const id = Math.random().toString(16).slice(2, 10).padEnd(8, "0");
  const folder = join(personalFolder(user, SAVES), id);
  mkdirSync(folder, { mode: 0o700 });
  return { id, folder };
}

export function writeRecord({ id: _id, folder, ...record }: Save): void {
  writeWhole(join(folder, RECORD), `${JSON.stringify(record, null, 2)}\n`);
}

export function deleteSave({ folder }: Pick<Save, "folder">): void {
  rmSync(folder, { recursive: true, force: true });
}

/** Newest first. */
export function readSaves(user: User): Save[] {
  const saves = personalFiles(user, SAVES).flatMap(
    (folder) => readSave(user, basename(folder)) ?? [],
  );
  return saves.sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

export function readSave(user: User, id: string): Save | undefined {
  const folder = join(stateFolder(user), SAVES, id);
  const record = parseObject(readIfAble(join(folder, RECORD)));
  return isRecord(record) ? { ...record, id, folder } : undefined;
}

export function identityOf(folder: string): string | undefined {
  const stats = statsOf(folder);
  return stats?.birthtimeMs ? `${stats.ino} ${stats.birthtimeMs}` : undefined;
}

function isRecord(value: unknown): value is SaveRecord {
  if (!isObject(value) || !Array.isArray(value.items)) return false;
  const copies = value.items.map((item) => item?.copy);
  return [value.time, value.project, value.command, ...copies].every(
    (field) => typeof field === "string",
  );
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

/** No call lasts longer, so what was written after this is later work. */
export const LONGEST_CALL_MS = 10 * 60_000;

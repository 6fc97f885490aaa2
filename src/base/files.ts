import type { Stats } from "node:fs";
import {
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import native, { dirname, join, type PlatformPath } from "node:path";
import { attempt, errorCode } from "./errors.ts";
import { decodeNames, onDisk } from "./file-names.ts";

/** A file that makes its folder, and all above it, no part of any project. */
export const CEILING = ".hookkit-ceiling";

export interface DiskEntry {
  name: string;
  isFolder: boolean;
}

/** A way to look at files. Neither method throws. */
export interface Disk {
  list(folder: string): DiskEntry[];
  kind(path: string): "file" | "folder" | undefined;
}

export function readText(path: string): string {
  return new TextDecoder().decode(readFileSync(path));
}

export function readIfAble(path: string): string | undefined {
  return attempt(() => readText(path));
}

export function kindOf(path: string): "file" | "folder" | undefined {
  const stats = attempt(() => statSync(onDisk(path), { throwIfNoEntry: false }));
  return stats && (stats.isDirectory() ? "folder" : "file");
}

/** Of the path itself, where that is a link. */
export function statsOf(path: string): Stats | undefined {
  return attempt(() => lstatSync(onDisk(path), { throwIfNoEntry: false }));
}

export function isLink(path: string): boolean {
  return statsOf(path)?.isSymbolicLink() ?? false;
}

export const realDisk: Disk = {
  kind: kindOf,
  list(folder) {
    // Node 16 has no type for the names of entries as bytes.
    const options = { withFileTypes: true, encoding: "buffer" as BufferEncoding } as const;
    return (attempt(() => readdirSync(onDisk(folder), options)) ?? []).map((entry) => ({
      name: decodeNames(Buffer.from(entry.name)),
      isFolder: entry.isDirectory(),
    }));
  },
};

/** A folder and each one above it, nearest first. */
export function upward(folder: string): string[] {
  const folders = [folder];
  for (let at = dirname(folder); at !== folders.at(-1); at = dirname(at)) folders.push(at);
  return folders;
}

/** Where to look for a project or a repository: a folder and those above it, up to a ceiling. */
export function upToCeiling(folder: string): string[] {
  const folders = upward(folder);
  const ceiling = folders.findIndex((at) => kindOf(join(at, CEILING)));
  return ceiling < 0 ? folders : folders.slice(0, ceiling);
}

/** Windows minds neither letter case nor which slash is used. */
export function isSamePath(one: string, other: string, system: PlatformPath = native): boolean {
  return one === other || (system.sep === "\\" && system.relative(one, other) === "");
}

/** Makes a folder and those above it, for this user alone. Node's `recursive` never returns under /proc. */
export function makeFolder(folder: string): void {
  if (kindOf(folder) === "folder") return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  try {
    mkdirSync(folder, { mode: 0o700 });
  } catch (error) {
    // A hook that runs beside this one may have been quicker.
    if (errorCode(error) !== "EEXIST" || kindOf(folder) !== "folder") throw error;
  }
}

/** Whether a path is this folder or lies under it. */
export function isInside(path: string, folder: string, system: PlatformPath = native): boolean {
  if (path === folder) return true;
  const way = system.relative(folder, path);
  return way !== ".." && !way.startsWith(`..${system.sep}`) && !system.isAbsolute(way);
}

/** Writes by a rename, so that a hook which runs beside this one never reads half a file. */
export function writeWhole(file: string, data: string | Buffer): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, data, { mode: 0o600 });
  renameSync(draft, file);
}

/** A file's first bytes, by which its format is known. Zeros where it has none. */
export function startOfFile(path: string, length: number): Buffer {
  const start = Buffer.alloc(length);
  const descriptor = statsOf(path)?.isFile() && attempt(() => openSync(onDisk(path), "r"));
  if (typeof descriptor !== "number") return start;
  attempt(() => readSync(descriptor, start));
  closeSync(descriptor);
  return start;
}

import { lstatSync, readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, isAbsolute, relative, sep } from "node:path";
import { attempt } from "./errors.ts";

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

export function kindOf(path: string): "file" | "folder" | undefined {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return stats && (stats.isDirectory() ? "folder" : "file");
}

export function isLink(path: string): boolean {
  return attempt(() => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink()) ?? false;
}

export const realDisk: Disk = {
  kind: kindOf,
  list: (folder) =>
    (attempt(() => readdirSync(folder, { withFileTypes: true })) ?? []).map((entry) => ({
      name: entry.name,
      isFolder: entry.isDirectory(),
    })),
};

/** A folder and each one above it, nearest first. */
export function upward(folder: string): string[] {
  const folders = [folder];
  for (let at = folder; dirname(at) !== at; at = dirname(at)) folders.push(dirname(at));
  return folders;
}

/** Whether a path is this folder or lies under it. */
export function isInside(path: string, folder: string): boolean {
  if (path === folder) return true;
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

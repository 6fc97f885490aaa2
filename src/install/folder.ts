import { join, posix } from "node:path";
import { realDisk } from "../base/files.ts";
import { readExactly, Unreadable } from "../base/read-file.ts";

/** The layout of the folder that this version writes. */
export const FORMAT = 3;
export const FORMAT_FILE = ".format";

/** What every recipe needs, in the order of writing: a file comes after those that it loads. */
export const CORE_FILES = ["runtime", "start", "run", "cli"];

/** hookkit's folder as it is on the disk, or the one in the package that it is copied from. */
export interface Folder {
  path: string;
  /** Each file's text, by its path from the folder. Null for one that cannot be read as text. */
  files: Map<string, string | null>;
}

/** From the worst to the best. A recipe is in the worst state of any file that it needs. */
const STATES = ["conflicted", "edited", "script missing", "newer", "outdated", "current"] as const;
export type FileState = (typeof STATES)[number];

export interface FolderFile {
  /** The file's path from the folder. */
  name: string;
  path: string;
  state: FileState;
  /** What its header says, if it has one. */
  version: string | undefined;
}

const MAX_DEPTH = 8;

export function readFolder(path: string): Folder {
  const files: Folder["files"] = new Map();
  const levels = ["."];
  for (const level of levels) {
    for (const { name, isFolder } of realDisk.list(join(path, level))) {
      const inner = posix.join(level, name);
      const text = isFolder ? undefined : readIfText(join(path, inner));
      if (text !== undefined) files.set(inner, text);
      if (isFolder && name !== "node_modules" && inner.split("/").length < MAX_DEPTH)
        levels.push(inner);
    }
  }
  return { path, files };
}

function readIfText(path: string): string | null | undefined {
  try {
    return readExactly(path);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

export function textOf({ files }: Folder, name: string): string | undefined {
  return files.get(name) ?? undefined;
}

export function formatOf(folder: Folder): number {
  return Number.parseInt(textOf(folder, FORMAT_FILE)?.trim() ?? "", 10) || FORMAT;
}

export function worstOf(files: FolderFile[]): FolderFile {
  return files.reduce((a, b) => (STATES.indexOf(b.state) < STATES.indexOf(a.state) ? b : a));
}

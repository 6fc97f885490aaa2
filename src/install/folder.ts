import { join, posix } from "node:path";
import { realDisk } from "../base/files.ts";
import { readExactly, Unreadable } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { KEEP_FOLDER } from "../run/keep-alive.ts";

export const MAX_SCRIPT_MB = 1;
export const FRONT = "lib/front";

const LEVELS = [".", "lib", "lib/vendor", KEEP_FOLDER];

/** hookkit's folder as it is on the disk, or the one in the package that it is copied from. */
export interface Folder {
  path: string;
  /** Each file's text, by its path from the folder. Null for one that cannot be read as text. */
  files: Map<string, string | null>;
  /** lib/ is behind a link, so another folder's scripts may load it too. */
  sharesLib: boolean;
}

export function readFolder(path: string): Folder {
  const files: Folder["files"] = new Map();
  for (const level of LEVELS) {
    for (const { name, isFolder } of realDisk.list(join(path, level))) {
      const text = isFolder ? undefined : readIfText(join(path, level, name));
      if (text !== undefined) files.set(posix.join(level, name), text);
    }
  }
  const sharesLib = realPath(join(path, "lib/vendor")) !== join(realPath(path), "lib/vendor");
  return { path, files, sharesLib };
}

function readIfText(path: string): string | null | undefined {
  try {
    return readExactly(path, MAX_SCRIPT_MB);
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

export function textOf({ files }: Folder, name: string): string | undefined {
  return files.get(name) ?? undefined;
}

import { createHash } from "node:crypto";
import {
  closeSync,
  constants,
  copyFileSync,
  linkSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  readSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join, posix } from "node:path";
import { attempt } from "../base/errors.ts";
import { onDisk } from "../base/file-names.ts";
import { isLink, statsOf, upward } from "../base/files.ts";
import { sha256 } from "../base/sha256.ts";
import type { User } from "../base/state-folder.ts";
import { personalFolder, stateFolder } from "../base/state-folder.ts";
import { readWithLog } from "./sqlite.ts";

// The one store of file contents. A copy is a plain file, named by its hash and its mode, and is never
// changed. Checkpoints name their copies, and a save holds hard links to its own.

export const COPIES = "copies";
/** In place of a mode, for a copy that holds the target of a symlink. */
const LINK = "link";
const CHUNK_BYTES = 2 ** 20;

/** A file's content at one moment. */
export interface Version {
  /** The name of its copy. */
  copy: string;
  size: number;
}

export function copyPath(user: User, copy: string): string {
  return join(stateFolder(user), COPIES, copy);
}

export function hashIn({ copy }: Pick<Version, "copy">): string {
  return copy.slice(0, copy.indexOf("-"));
}

export function isStored(user: User, { copy, size }: Version): boolean {
  return statsOf(copyPath(user, copy))?.size === size;
}

/** Stores a file or a symlink as it is now. */
export function storeFile(user: User, path: string): Version {
  if (isLink(path)) return storeContent(user, readlinkSync(onDisk(path), "buffer"), LINK);
  const database = readWithLog(path);
  return store(user, (draft) => {
    if (database) writeFileSync(draft, database, { mode: statsOf(path)?.mode });
    else copyFileSync(onDisk(path), draft, constants.COPYFILE_FICLONE);
  });
}

export function storeContent(user: User, content: Buffer, mode?: typeof LINK): Version {
  return store(user, (draft) => writeFileSync(draft, content), mode);
}

/** The draft is hashed, not the original, which may be changing. */
function store(user: User, write: (draft: string) => void, mode?: string): Version {
  const draft = join(personalFolder(user, COPIES), `draft-${process.pid}`);
  try {
    write(draft);
    const stats = lstatSync(draft);
    const copy = `${hashOfFile(draft)}-${mode ?? (stats.mode & 0o777).toString(8)}`;
    const version = { copy, size: stats.size };
    if (!isStored(user, version)) renameSync(draft, copyPath(user, copy));
    return version;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Puts a copy at a path in a save. Files that are alike must not come back as links to each other. */
export function linkCopy(user: User, { copy }: Version, to: string, isRepeat: boolean): void {
  const from = copyPath(user, copy);
  if (copy.endsWith(LINK)) symlinkSync(readFileSync(from), onDisk(to));
  else if (isRepeat || !attempt(() => [linkSync(from, onDisk(to))])) copyFileSync(from, onDisk(to));
}

/** Of a file's content, or a symlink's target. Nothing if there is neither. */
export function hashAt(path: string): string | undefined {
  const stats = statsOf(path);
  if (stats?.isSymbolicLink()) return sha256(readlinkSync(onDisk(path), "buffer"));
  if (!stats?.isFile()) return undefined;
  const database = readWithLog(path);
  return database ? sha256(database) : attempt(() => hashOfFile(path));
}

function hashOfFile(path: string): string {
  const [hash, chunk] = [
    createHash("sha256"),
    Buffer.allocUnsafe(Math.min(CHUNK_BYTES, (statsOf(path)?.size ?? 0) + 1024)),
  ];
  const descriptor = openSync(onDisk(path), "r");
  try {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      hash.update(chunk.subarray(0, size));
    }
  } finally {
    closeSync(descriptor);
  }
  return hash.digest("hex");
}

/** A file keeps its mode, and a link stays a link. */
export function copyAsItIs(from: string, to: string): void {
  if (isLink(from)) symlinkSync(readlinkSync(onDisk(from), "buffer"), onDisk(to));
  else if (/[\\/][\da-f]{64}-link$/.test(from)) symlinkSync(readFileSync(from), onDisk(to));
  else copyFileSync(onDisk(from), onDisk(to), constants.COPYFILE_FICLONE);
}

/** The modes of the folders above these files, where a new folder would not get the same. */
export function unusualFolders(paths: string[]): Record<string, number> {
  const folders = new Set([...new Set(paths.map((path) => posix.dirname(path)))].flatMap(upward));
  const modes = Array.from(
    folders,
    (folder) => [folder, (statsOf(folder)?.mode ?? 0o755) & 0o7777] as const,
  );
  return Object.fromEntries(modes.filter(([, mode]) => mode !== 0o755));
}

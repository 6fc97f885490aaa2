import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { firstOfEach } from "../base/collections.ts";
import { onDisk } from "../base/file-names.ts";
import { isInside, statsOf } from "../base/files.ts";
import type { User } from "../base/state-folder.ts";
import { personalFiles } from "../base/state-folder.ts";
import {
  CHECKPOINTS,
  checkpointFiles,
  pastVersions,
  readCheckpointFile,
} from "./checkpoints/records.ts";
import { COPIES, copyPath, hashAt, hashIn, isStored } from "./copies.ts";
import { deleteSave, readSaves, writeRecord } from "./store.ts";

// The earlier versions of one file, from checkpoints and saves alike.

export interface FileVersion {
  path: string;
  time: string;
  size: number;
  hash: string;
  /** The plain file that holds it. */
  copy: string;
}

/** Newest first, each content once. For a folder, those of all files in it. */
export function versionsOf(user: User, path: string): FileVersion[] {
  const inCheckpoints = personalFiles(user, CHECKPOINTS).flatMap((folder) => {
    const part = join(CHECKPOINTS, basename(folder));
    const [latest] = checkpointFiles(user, part);
    const past = pastVersions(user, part);
    // A file's time may lag behind the clock that the past versions were noted by.
    const time = Math.max((latest && statsOf(latest)?.mtimeMs) || 0, past[0]?.time ?? 0);
    const current = Object.entries(readCheckpointFile(latest)?.files ?? {}).map(([own, entry]) => ({
      ...entry,
      path: own,
      time,
    }));
    return [...current, ...past]
      .filter((version) => isInside(version.path, path) && isStored(user, version))
      .map((version) => ({
        path: version.path,
        time: new Date(version.time).toISOString(),
        size: version.size,
        hash: hashIn(version),
        copy: copyPath(user, version.copy),
      }));
  });
  const inSaves = readSaves(user).flatMap(({ items, folder, time }) =>
    items.flatMap((item) => {
      const copy = join(folder, item.copy);
      const hash = item.kind === "file" && isInside(item.path, path) && hashAt(copy);
      return hash && "path" in item
        ? { path: item.path, time, size: statsOf(copy)?.size ?? 0, hash, copy }
        : [];
    }),
  );
  const all = [...inCheckpoints, ...inSaves].sort((a, b) => b.time.localeCompare(a.time));
  return firstOfEach(all, (version) => `${version.hash} ${version.path}`);
}

/** Deletes every copy with one of these contents, apart from those in other saves. */
export function forgetContents(user: User, hashes: Set<string | undefined>): void {
  for (const file of personalFiles(user, COPIES)) {
    if (hashes.has(hashIn({ copy: basename(file) }))) rmSync(file, { force: true });
  }
}

/** Deletes all versions of a file from checkpoints and saves. */
export function forgetPath(user: User, path: string): void {
  const hashes = new Set(
    versionsOf(user, path)
      .filter((version) => version.path === path)
      .map(({ hash }) => hash),
  );
  for (const save of readSaves(user)) {
    const going = save.items.filter((item) => "path" in item && item.path === path);
    for (const { copy } of going) {
      hashes.add(hashAt(join(save.folder, copy)) ?? "");
      rmSync(onDisk(join(save.folder, copy)), { force: true });
    }
    if (going.length === save.items.length) deleteSave(save);
    else if (going.length > 0)
      writeRecord({ ...save, items: save.items.filter((item) => !going.includes(item)) });
  }
  forgetContents(user, hashes);
}

import { lstatSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { makeFolder } from "./files.ts";

/** A folder in the temp folder that only this user can enter. */
export function privateFolder(temp: string = tmpdir()): string {
  const user = process.getuid?.();
  const folder = join(temp, `hookkit-${user ?? "user"}`);
  makeFolder(folder);
  // The temp folder may be shared, and someone else may have taken the name first.
  const stats = lstatSync(folder);
  if (user !== undefined && (!stats.isDirectory() || stats.uid !== user || stats.mode & 0o077)) {
    throw new Error(`${folder} is not private to you; delete it, or point TMPDIR elsewhere`);
  }
  return folder;
}

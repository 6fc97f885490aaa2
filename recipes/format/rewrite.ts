import {
  chmodSync,
  chownSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { attempt, errorCode } from "../../src/base/index.ts";
import type { SourceText } from "./source.ts";

/** Gives a file its formatted text. It keeps its mode, owner and hard links, and is never left half written. */
export function rewrite({ file, text }: SourceText, formatted: string): void {
  // Some tools print nothing for a file that they ignore.
  if (formatted === text || formatted === "") return;
  // A parallel edit may have landed meanwhile. Its own hook will format it.
  if (readFileSync(file, "utf8") !== text) return;
  if (!swap(file, formatted)) overwrite(file, Buffer.from(text), Buffer.from(formatted));
}

/** A rename is all or nothing. False where a new file could not stand in for the old one. */
function swap(file: string, text: string): boolean {
  const { mode, uid, gid, nlink } = statSync(file);
  if (nlink > 1) return false;
  const temporary = join(dirname(file), `.hookkit-${process.pid}`);
  try {
    writeFileSync(temporary, text, { mode });
    chownSync(temporary, uid, gid);
    chmodSync(temporary, mode);
    renameSync(temporary, file);
    return true;
  } catch (error) {
    attempt(() => unlinkSync(temporary));
    if (errorCode(error) === "ENOSPC" || errorCode(error) === "EFBIG") throw error;
    // Another user's file, a folder that is read-only, or a file that is a mount point.
    return false;
  }
}

/** One write over the old bytes, which go back if it fails. Blank lines cover the old end until it is cut. */
function overwrite(file: string, before: Buffer, after: Buffer): void {
  const padding = Buffer.alloc(Math.max(0, before.length - after.length), "\n");
  try {
    writeFileSync(file, Buffer.concat([after, padding]), { flag: "r+" });
  } catch (error) {
    attempt(() => writeFileSync(file, before, { flag: "r+" }));
    truncateSync(file, before.length);
    throw error;
  }
  truncateSync(file, after.length);
}

import { readFileSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { errorCode, errorMessage } from "./errors.ts";

const MAX_SETTINGS_MB = 10;

/** The error's message completes "The file …". */
export class Unreadable extends Error {}

export class TooLarge extends Unreadable {}

/** A file's exact text, byte order mark included, or nothing if there is no such file. */
export function readExactly(path: string, limitMb = MAX_SETTINGS_MB): string | undefined {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device may never end.
    if (!stats.isFile()) throw new Unreadable("is not a regular file");
    if (stats.size > limitMb * 2 ** 20) throw new TooLarge(`is over the limit of ${limitMb} MB`);
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(readFileSync(path));
  } catch (error) {
    if (error instanceof Unreadable) throw error;
    if (errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR") return undefined;
    if (error instanceof TypeError) throw new Unreadable("is not UTF-8 text");
    throw new Unreadable(`cannot be read: ${systemReason(error)}`);
  }
}

/** "no space left on device", without the code and the call. */
export function systemReason(error: unknown): string {
  const { errno = 0 } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? errorMessage(error);
}

import { posix } from "node:path";
import { bestGuess, UNKNOWN } from "./marks.ts";

export function forwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?\//i.test(bestGuess(path));
}

/** Whether a resolved path, with forward slashes, is on a drive or a share. */
export function isOnWindows(path: string): boolean {
  return /^(?:[a-z]:|\/\/)/i.test(path);
}

/** Makes a path absolute. `..` stays, since what it means depends on the links before it. */
export function locate(cwd: string, written: string): string {
  const path = forwardSlashes(written);
  // Git Bash spells C:/work as /c/work, and Cygwin as /cygdrive/c/work.
  const [, drive, rest] =
    (isOnWindows(cwd) && /^(?:\/cygdrive)?\/([a-z])(?:\/(.*))?$/is.exec(path)) || [];
  if (drive) return `${drive.toUpperCase()}:/${rest ?? ""}`;
  return isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}/${path}`;
}

export function baseName(path: string): string {
  return posix.basename(forwardSlashes(path));
}

/** `/bin/rm`, `RM.exe` and `rimraf@5` are rm, rm and rimraf. */
export function programName(word: string): string {
  // Most names are plain, and a long script asks about each of them often.
  if (/^[a-z\d_-]*$/.test(word)) return word;
  return baseName(bestGuess(word))
    .toLowerCase()
    .replace(/\.(?:exe|cmd)$|(?<=.)@[^@]*$/, "");
}

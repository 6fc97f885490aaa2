import { posix } from "node:path";
import { bestGuess, UNKNOWN } from "./marks.ts";

/** The folders that patterns can start from, resolved and with forward slashes. */
export interface Bases {
  root: string;
  home: string;
  temp: string;
}

/** The path from a folder to something under it. Nothing for the folder itself. */
export function pathBelow(folder: string, path: string): string | undefined {
  const prefix = folder.endsWith("/") ? folder : `${folder}/`;
  const start = path.slice(0, prefix.length);
  const caseMatters = process.platform === "linux" && !isOnWindows(folder);
  const same = caseMatters ? start === prefix : start.toLowerCase() === prefix.toLowerCase();
  return (same && path.slice(prefix.length)) || undefined;
}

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

import { posix } from "node:path";
import { bestGuess, UNKNOWN } from "./marks.ts";

export function forwardSlashes(path: string): string {
  return path.replaceAll("\\", "/");
}

export function isAbsolute(path: string): boolean {
  return /^(?:[a-z]:)?\//i.test(bestGuess(path));
}

/** Makes a path absolute. `..` stays, since what it means depends on the links before it. */
export function locate(cwd: string, written: string): string {
  const path = forwardSlashes(written);
  // Git Bash spells C:/work as /c/work.
  if (/^[a-z]:/i.test(cwd) && /^\/[a-z]\//i.test(path)) return `${path[1]}:${path.slice(2)}`;
  return isAbsolute(path) || path.startsWith(UNKNOWN) ? path : `${cwd}/${path}`;
}

export function baseName(path: string): string {
  return posix.basename(forwardSlashes(path));
}

/** `/bin/rm`, `RM.exe` and `rimraf@5` are rm, rm and rimraf. */
export function programName(word: string): string {
  return baseName(bestGuess(word))
    .toLowerCase()
    .replace(/\.(?:exe|cmd)$|(?<=.)@[^@]*$/, "");
}

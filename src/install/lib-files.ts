import { posix } from "node:path";
import { remembered } from "../base/collections.ts";
import { sha256 } from "../base/sha256.ts";

// A file in lib/ is named by the hash of its text. So it vouches for itself, and the files of
// several versions can lie side by side.

const LOADS = /require\("(\.\/[\w/.-]+-[\da-f]{8})"\)/g;

export function libFileName(stem: string, text: string): string {
  return `${stem}-${sha256(text.replaceAll("\r\n", "\n")).slice(0, 8)}`;
}

// Every recipe loads the same large files.
const namesLoadedBy = remembered(
  (text) => new Set(Array.from(text.matchAll(LOADS), ([, name = ""]) => name)),
);

/**
 * Every file of lib/ that a file loads, itself or through others. Paths are from the installed
 * folder. `read` gives nothing for a file that is not there.
 */
export function filesLoadedBy(start: string, read: (path: string) => string | undefined): string[] {
  const found = new Set([start]);
  for (const path of found) {
    for (const name of namesLoadedBy(read(path) ?? "")) {
      const target = posix.join(posix.dirname(path), name);
      if (target.startsWith("lib/")) found.add(target);
    }
  }
  return [...found].slice(1);
}

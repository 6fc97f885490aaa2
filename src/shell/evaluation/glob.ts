import type { DiskEntry } from "../../base/files.ts";
import { isKnown, UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { hasWildcard, unescaped, wildcard } from "../../base/wildcard.ts";
import type { Trace } from "./frame.ts";

const COST_OF_A_FOLDER = 100;

/** The paths that a pattern names on the real disk, or the pattern itself if there are none. */
export function glob(pattern: string, cwd: string, trace: Trace): string[] {
  const literal = unescaped(pattern);
  if (!hasWildcard(pattern) || !isKnown(locate(cwd, literal))) return [literal];

  let complete = true;
  const list = (folder: string): DiskEntry[] => {
    complete &&= trace.spend(COST_OF_A_FOLDER);
    const entries = complete ? trace.disk.list(locate(cwd, folder)) : [];
    trace.spend(entries.length);
    return entries;
  };
  // zsh, the usual shell on macOS, takes `**/` to any depth.
  const descend = (folder: string): string[] => {
    const found = [folder];
    for (const parent of found) {
      for (const { name, isFolder } of list(parent)) {
        if (isFolder && !name.startsWith(".")) found.push(`${parent}${name}/`);
      }
    }
    return found;
  };

  let paths = [""];
  for (const segment of pattern.split(/(?<=\/)/)) {
    if (segment === "**/") paths = paths.flatMap(descend);
    else if (!hasWildcard(segment)) paths = paths.map((path) => path + unescaped(segment));
    else {
      const slash = segment.endsWith("/") ? "/" : "";
      const matches = wildcard(slash ? segment.slice(0, -1) : segment);
      paths = paths.flatMap((folder) =>
        list(folder)
          .filter(({ name }) => (segment.startsWith(".") || !name.startsWith(".")) && matches(name))
          .map(({ name }) => folder + name + slash),
      );
    }
  }
  const found = paths.filter((path) => path !== "" && trace.disk.kind(locate(cwd, path))).sort();
  if (!complete) return [...found, literal, UNKNOWN];
  return found.length > 0 ? found : [literal];
}

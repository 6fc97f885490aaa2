import { statSync } from "node:fs";
import { basename, dirname } from "node:path";
import {
  attempt,
  git,
  kindOf,
  pathBelow,
  pathMatcher,
  readIfAble,
  realDisk,
  resolvePath,
} from "../../src/base/index.ts";

const MAX_BYTES = 2 ** 20;
const NOT_WALKED = /^(?:node_modules|\.git|\.?venv|site-packages)$/;

/** With `follow`, which resolves a path, it goes into linked folders too. */
export function filesUnder(top: string, follow?: (path: string) => string): string[] {
  const folders = new Set([top]);
  const files: string[] = [];
  for (const folder of folders) {
    for (const { name, isFolder } of realDisk.list(folder)) {
      const path = `${folder}/${name}`;
      if (!isFolder && !(follow && kindOf(path) === "folder")) files.push(path);
      else if (!NOT_WALKED.test(name)) folders.add(follow?.(path) ?? path);
    }
  }
  return files;
}

export function textOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path));
  return stats?.isFile() && stats.size < MAX_BYTES ? readIfAble(path) : undefined;
}

export function isTracked(path: string): boolean {
  return Boolean(
    kindOf(path) && git(dirname(path), ["ls-files", "--", `:(literal)${basename(path)}`]),
  );
}

export function isIgnored(path: string): boolean {
  return git(dirname(path), ["check-ignore", "-q", "--", path]) !== undefined;
}

/** Whether one of these patterns, as grep, tar and rsync take them, names a file in a folder. */
export function isNamedBy(
  patterns: string[],
  { path = "" }: { path?: string },
  folder: string,
): boolean {
  const root = resolvePath(folder, true);
  const expanded = patterns.flatMap((pattern) => {
    const [before, choices = "", after = ""] = pattern.split(/\{([^{}]*)\}/);
    return choices.split(",").map((choice) => before + choice + after);
  });
  const bases = { root: pathBelow(root, path) ? root : dirname(path), home: "", temp: "" };
  return pathMatcher(expanded, bases, { ignoreCase: false })(path, false);
}

import ignore from "ignore";
import { type Bases, pathBelow } from "./bases.ts";
import { isSamePath, readIfAble } from "./files.ts";

const OUTSIDE = /^(!?)(\/|~|\$TMPDIR)(\/.*)$/s;

/**
 * Compiles gitignore-style patterns. They name paths in the project, unless they start with
 * `~/`, `$TMPDIR/`, or `//` for the root of the disk; those name only paths outside it.
 */
export function pathMatcher(
  patterns: readonly string[],
  bases: Bases,
  { ignoreCase }: { ignoreCase: boolean },
): (path: string, isFolder: boolean) => boolean {
  if (patterns.length === 0) return () => false;
  const startingAt = (base: string): ReturnType<typeof ignore> =>
    ignore({ ignoreCase, allowRelativePaths: true }).add(
      patterns.flatMap((written) => {
        // macOS and some editors spell an accent as a character of its own.
        const pattern = written.normalize();
        const [, not = "", start = "", rest] = OUTSIDE.exec(pattern) ?? [];
        // `./dist` is how people write what gitignore spells `/dist`.
        const own = rest === undefined ? pattern.replace(/^(!?)\.\//, "$1/") : not + rest;
        return start === base ? own.replace(/^(!?)\/$/, "$1/*") : [];
      }),
    );
  const inside = startingAt("");
  const outside = [
    { folder: "/", rules: startingAt("/") },
    { folder: bases.home, rules: startingAt("~") },
    { folder: bases.temp, rules: startingAt("$TMPDIR") },
  ];
  return (path, isFolder) => {
    const slash = isFolder ? "/" : "";
    const inProject = pathBelow(bases.root, path);
    if (inProject) return inside.ignores(inProject.normalize() + slash);
    // A project may itself live under the temp or the home folder.
    if (isSamePath(path, bases.root) || pathBelow(path, bases.root)) return false;
    return outside.some(({ folder, rules }) => {
      const below = pathBelow(folder, path.replace(/^(?=[a-z]:)/i, folder === "/" ? "/" : ""));
      return below !== undefined && rules.ignores(below.normalize() + slash);
    });
  };
}

/** What the .gitignore of a folder says, for one that git cannot be asked about. */
export function ignoredByFile(root: string): (path: string, isFolder: boolean) => boolean {
  const rules = ignore({ allowRelativePaths: true }).add(readIfAble(`${root}/.gitignore`) ?? "");
  return (path, isFolder) => {
    const below = pathBelow(root, path);
    return Boolean(below) && rules.ignores(`${below}${isFolder ? "/" : ""}`);
  };
}

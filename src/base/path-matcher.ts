import ignore from "ignore";
import { isSamePath, readIfAble } from "./files.ts";
import { type Bases, pathBelow } from "./paths.ts";
import { realPath } from "./real-path.ts";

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
  const all = patterns.flatMap((pattern) => [pattern, ...pastLinks(pattern, bases)]);
  const startingAt = (base: string): ReturnType<typeof ignore> =>
    ignore({ ignoreCase, allowRelativePaths: true }).add(
      all.flatMap((written) => {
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

/** Paths are compared with their links resolved, and on macOS `/etc` is a link. */
function pastLinks(pattern: string, { home, temp }: Bases): string[] {
  const [, not = "", start, rest = ""] = OUTSIDE.exec(pattern) ?? [];
  const [literal = ""] = /^(?:\/[^/*?[\\]+(?=\/))*/.exec(rest) ?? [];
  const folder = (start === "~" ? home : start === "/" ? "" : temp) + literal;
  const real = literal && process.platform !== "win32" ? realPath(folder) : folder;
  return real === folder
    ? []
    : [`${not}/${real.replace(/[*?[]/g, "\\$&")}${rest.slice(literal.length)}`];
}

/** What the .gitignore of a folder says, for one that git cannot be asked about. */
export function ignoredByFile(root: string): (path: string, isFolder: boolean) => boolean {
  const rules = ignore({ allowRelativePaths: true }).add(readIfAble(`${root}/.gitignore`) ?? "");
  return (path, isFolder) => {
    const below = pathBelow(root, path);
    return Boolean(below) && rules.ignores(`${below}${isFolder ? "/" : ""}`);
  };
}

import { dirname } from "node:path";
import { nameFrom, type SourceText } from "./source.ts";
import { filesIn, type ProjectTool, textOf } from "./tools.ts";

// Patterns in gitignore's syntax.

const NO_MATCH = { ignored: false, unignored: false };

/** The nearest list that speaks of the file decides. */
export async function isIgnored(
  { ignoreFiles = [] }: ProjectTool,
  { file, folders }: SourceText,
): Promise<boolean> {
  for (const list of filesIn(folders, ignoreFiles)) {
    const patterns = textOf(list).split(/\r?\n/);
    const { ignored, unignored } = await testPatterns(patterns, dirname(list), file);
    if (ignored || unignored) return ignored;
  }
  return false;
}

export async function testPatterns(
  patterns: string[],
  folder: string,
  file: string,
): Promise<{ ignored: boolean; unignored: boolean }> {
  const path = nameFrom(folder, file);
  if (!path) return NO_MATCH;
  // Each pattern is slow to compile, and a usual list has a hundred that are about other files.
  const likely = patterns.filter((pattern) => mayMatch(pattern, path));
  if (likely.length === 0) return NO_MATCH;
  const { default: ignore } = await import("ignore");
  return ignore({ ignoreCase: false }).add(likely).test(path);
}

/** A path that matches has each word that stands before the first bracket or escape. */
function mayMatch(pattern: string, path: string): boolean {
  if (pattern === "" || pattern.startsWith("#")) return false;
  const [plain = ""] = pattern.split(/[[\\]/, 1);
  return plain.split(/\W/).every((word) => path.includes(word));
}

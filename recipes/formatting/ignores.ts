import { dirname, relative } from "node:path";
import { forwardSlashes } from "../../src/runtime/index.ts";
import type { SourceText } from "./source.ts";
import { filesIn, type ProjectTool, textOf } from "./tools.ts";

// Patterns in gitignore's syntax.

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
  const path = forwardSlashes(relative(folder, file));
  // Each pattern is slow to compile, and a usual list has a hundred that are about other files.
  const likely = patterns.filter((pattern) => mayMatch(pattern, path));
  if (likely.length === 0) return { ignored: false, unignored: false };
  const { default: ignore } = await import("ignore");
  return ignore({ ignoreCase: false, allowRelativePaths: true }).add(likely).test(path);
}

/** A path that matches has each word that stands before the first bracket or escape. */
function mayMatch(pattern: string, path: string): boolean {
  if (pattern === "" || pattern.startsWith("#")) return false;
  const [plain = ""] = pattern.split(/[[\\]/, 1);
  return plain.split(/\W/).every((word) => path.includes(word));
}

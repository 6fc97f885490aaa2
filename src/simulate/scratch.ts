import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Gives each of these variables a path of its own, which is gone again after `use`. */
export async function withScratchPaths<Result>(
  kinds: Record<string, "file" | "folder">,
  use: (paths: Record<string, string>) => Promise<Result>,
): Promise<Result> {
  const names = Object.keys(kinds);
  if (names.length === 0) return use({});
  const folder = mkdtempSync(join(tmpdir(), "hookkit-test-"));
  try {
    for (const name of names) if (kinds[name] === "folder") mkdirSync(join(folder, name));
    return await use(Object.fromEntries(names.map((name) => [name, join(folder, name)])));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

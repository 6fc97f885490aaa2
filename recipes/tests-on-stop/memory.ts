import { createHash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../src/base/errors.ts";
import { readText } from "../../src/base/files.ts";
import { privateFolder } from "../../src/base/private-folder.ts";

/** What one session has seen of one tree. */
export interface Memory {
  /** The tree's fingerprint at the user's last prompt. */
  atPrompt?: string | undefined;
  /** Its fingerprint after the tests last ran. */
  tested?: string | undefined;
  /** Stops blocked in a row. */
  blocks: number;
}

export function memoryOf(
  session: string,
  root: string,
): { saved: Memory; save(memory: Memory): void } {
  // A copy in another scope has its own command, and keeps its own count.
  const key = createHash("sha1").update([session, root, __dirname].join("\0")).digest("hex");
  const file = join(privateFolder(), `tests-${key}.json`);
  return {
    saved: { blocks: 0, ...attempt(() => JSON.parse(readText(file))) },
    save: (memory) => writeFileSync(file, JSON.stringify(memory), { mode: 0o600 }),
  };
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt, type Context, privateFolder, readText, sha256 } from "../../src/runtime/index.ts";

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
  { root, folder, temp }: Context,
): { saved: Memory; save(memory: Memory): void } {
  // A copy in another scope has its own command, and keeps its own count.
  const key = sha256([session, root(), folder].join("\0"));
  const file = join(privateFolder(temp), `tests-${key}.json`);
  return {
    saved: { blocks: 0, ...attempt(() => JSON.parse(readText(file))) },
    save: (memory) => writeFileSync(file, JSON.stringify(memory), { mode: 0o600 }),
  };
}

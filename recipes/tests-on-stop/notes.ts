import { writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Context } from "../../src/api.ts";
import {
  attempt,
  DAY_MS,
  discard,
  discardOld,
  parseObject,
  personalFolder,
  privateFolder,
  projectOf,
  readIfAble,
  sha256,
  stateFolder,
} from "../../src/base/index.ts";
import type { Memory } from "./decide.ts";

export interface Notes {
  memory: Memory;
  save(memory: Memory): void;
}

/** A session's memory, in the temp folder. Nothing if it cannot be written there. */
export function openNotes(session: string | undefined, context: Context): Notes | undefined {
  // A copy in another scope has its own command, and keeps its own count.
  const key = sha256([session, context.root, context.folder].join("\0"));
  return attempt(() => {
    const file = join(privateFolder(context.temp), `tests-${key}.json`);
    const save = (next: Memory): void => writeFileSync(file, JSON.stringify(next), { mode: 0o600 });
    const memory = { blocks: 0, ...parseObject(readIfAble(file)) };
    // Better to find a full disk now: a count that is never saved would never reach its limit.
    save(memory);
    return { memory, save };
  });
}

/** The failure of each suite that was let go, for all of a project's sessions and worktrees. */
export function knownFailures(context: Context): {
  get(suite: string): string | undefined;
  set(suite: string, hash: string | undefined): void;
} {
  const folder = join(stateFolder(context), "failures");
  const fileOf = (suite: string): string =>
    join(folder, sha256(`${projectOf(context.root, context.home)}\0${suite}`));
  return {
    get: (suite) => readIfAble(fileOf(suite)),
    set(suite, hash) {
      if (context.trial) return;
      discardOld(folder, 14 * DAY_MS);
      if (!hash) discard(fileOf(suite));
      else attempt(() => [personalFolder(context, "failures"), writeFileSync(fileOf(suite), hash)]);
    },
  };
}

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  attempt,
  DAY_MS,
  discardOld,
  personalFolder,
  stateFolder,
  statsOf,
  type User,
} from "../../src/base/index.ts";
import { pruneStore } from "../../src/saves/index.ts";

// A session's start is an empty file's time, which comes from the same clock as any other file's.

const PART = "session-starts";

function nameOf(session: string): string {
  return `id-${session.replace(/[^\w-]/g, "_").slice(0, 100)}`;
}

/** The first note stands, so a session that is resumed or compacted keeps its start. */
export function noteSessionStart(user: User, session: string): void {
  discardOld(join(stateFolder(user), PART), 14 * DAY_MS);
  pruneStore(user);
  const note = { flag: "wx", mode: 0o600 };
  attempt(() => writeFileSync(join(personalFolder(user, PART), nameOf(session)), "", note));
}

/** Tells whether a file was made during a session. None was, if its start is not on record. */
export function madeDuring(user: User, session: string | undefined): (path: string) => boolean {
  const note = session ? statsOf(join(stateFolder(user), PART, nameOf(session))) : undefined;
  return (path) => note !== undefined && (statsOf(path)?.birthtimeMs ?? 0) > note.mtimeMs;
}

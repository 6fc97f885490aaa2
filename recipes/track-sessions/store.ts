import { renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  attempt,
  discard,
  personalFiles,
  personalFolder,
  type User,
} from "../../src/base/index.ts";
import { PART, type Session, sessionFile } from "./session.ts";

// Each session has a file of its own, which is replaced whole, so sessions need no lock.

const MAX_SESSIONS = 200;
const MAX_AGE_MS = 7 * 24 * 60 * 60_000;

export function writeSession(user: User, session: Session): void {
  const draft = join(personalFolder(user, PART), `draft-${process.pid}`);
  writeFileSync(draft, JSON.stringify(session), { mode: 0o600 });
  renameSync(draft, sessionFile(user, session.agent, session.id));
}

export function sessionFiles(user: User): string[] {
  return personalFiles(user, PART).filter((file) => file.endsWith(".json"));
}

/** An agent that is killed leaves its file behind. */
export function pruneSessions(user: User): void {
  personalFiles(user, PART)
    .map((file) => ({ file, time: attempt(() => statSync(file).mtimeMs) ?? Date.now() }))
    .sort((a, b) => b.time - a.time)
    .forEach(({ file, time }, index) => {
      if (index >= MAX_SESSIONS || Date.now() - time > MAX_AGE_MS) discard(file);
    });
}

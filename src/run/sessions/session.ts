import { renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { parseObject, readIfAble, sha256, stateFolder, type User } from "../../base/index.ts";
import { discard, personalFiles, personalFolder } from "../../base/state-folder.ts";
import type { Pane } from "./labels.ts";
import type { Client } from "./processes.ts";

const PART = "sessions";

/** In the order in which they need the user. */
export const STATES = ["waiting", "done", "working", "idle"] as const;

export interface Status {
  state: (typeof STATES)[number];
  /** When that state began, in milliseconds since 1970. */
  since: number;
  /** What it waits for, or its last words. */
  last: string;
}

export interface Session extends Status {
  agent: string;
  id: string;
  /** The time of its latest event. */
  seen: number;
  root: string;
  client: Client | undefined;
  pane: Pane | undefined;
  /** With its size at that event. */
  transcript: { path: string; size: number } | undefined;
  inbox?: string | undefined;
  /** In tokens. */
  contextSize?: number | undefined;
}

export function sessionFile(user: User, agent: string, id: string): string {
  return join(stateFolder(user), PART, `${agent}-${sha256(id).slice(0, 16)}.json`);
}

export function readSession(file: string): Session | undefined {
  const found = parseObject(readIfAble(file));
  const isWhole =
    found &&
    STATES.some((state) => state === found.state) &&
    [found.since, found.seen].every(Number.isFinite) &&
    [found.agent, found.id, found.root, found.last].every((text) => typeof text === "string");
  return isWhole ? (found as unknown as Session) : undefined;
}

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

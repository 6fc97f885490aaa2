import { renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  attempt,
  type Client,
  discard,
  isObject,
  type Pane,
  personalFiles,
  personalFolder,
  readText,
  sha256,
  type User,
} from "../../src/runtime/index.ts";

// Each session has a file of its own, which is replaced whole, so sessions need no lock.

const PART = "sessions";
const MAX_SESSIONS = 200;
const MAX_AGE_MS = 7 * 24 * 60 * 60_000;

/** In the order in which they need the user. */
export const STATES = ["waiting", "done", "working", "idle"] as const;

export interface Standing {
  state: (typeof STATES)[number];
  /** When that state began, in milliseconds since 1970. */
  since: number;
  /** What it waits for, or its last words. */
  last: string;
}

export interface Session extends Standing {
  agent: string;
  id: string;
  /** The time of its latest event. */
  seen: number;
  root: string;
  client: Client | undefined;
  pane: Pane | undefined;
  /** With its size at that event. */
  transcript: { path: string; size: number } | undefined;
}

export function sessionFile(user: User, agent: string, id: string): string {
  return join(personalFolder(user, PART), `${agent}-${sha256(id).slice(0, 16)}.json`);
}

export function readSession(file: string): Session | undefined {
  const found: unknown = attempt(() => JSON.parse(readText(file)));
  const isWhole =
    isObject(found) &&
    STATES.some((state) => state === found.state) &&
    [found.since, found.seen].every(Number.isFinite) &&
    [found.agent, found.id, found.root, found.last].every((text) => typeof text === "string");
  return isWhole ? (found as unknown as Session) : undefined;
}

export function writeSession(file: string, session: Session): void {
  const draft = `${file}.${process.pid}`;
  writeFileSync(draft, JSON.stringify(session), { mode: 0o600 });
  renameSync(draft, file);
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

import { join } from "node:path";
import type { Client, Pane } from "../../src/api.ts";
import { parseObject, readIfAble, sha256, stateFolder, type User } from "../../src/base/index.ts";

export const PART = "sessions";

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

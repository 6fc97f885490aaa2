import { closeSync, openSync, readSync, statSync } from "node:fs";
import { AGENTS } from "../agents/index.ts";
import { attempt } from "../base/errors.ts";
import { parseObject } from "../base/json.ts";
import { discard, type User } from "../base/state-folder.ts";
import { projectName, terminalLabel } from "../run/sessions/labels.ts";
import { waitingNotes } from "../run/sessions/notes.ts";
import { isRunning } from "../run/sessions/processes.ts";
import {
  pruneSessions,
  readSession,
  type Session,
  STATES,
  type Status,
  sessionFiles,
} from "../run/sessions/session.ts";
import { pauseOf } from "../run/state/pauses.ts";

// From what track-sessions last noted to how each session stands now.

/** How long a silent session is shown when its process cannot be seen. */
const UNSEEN_MS = 24 * 60 * 60_000;
export const TRACKER = "track-sessions";
const TAIL_BYTES = 256 * 1024;

/** One of `status --json`'s sessions. */
export interface SessionReport {
  state: Status["state"];
  since: string;
  agent: string;
  project: string;
  branch: string | null;
  folder: string;
  where: string;
  last: string;
  session: string;
  pid: number | null;
  pane: string | null;
  /** How many notes wait for its next hook. */
  notes: number;
  /** How full the model's context is, from 0 to 100. */
  context: number | null;
}

/** The sessions that need the user most come first, and among them the one that has waited longest. */
export function currentSessions(user: User): SessionReport[] {
  pruneSessions(user);
  return sessionFiles(user)
    .flatMap((file) => {
      const session = readSession(file);
      if (session && isAlive(session)) return session;
      if (session) discard(file);
      return [];
    })
    .filter(({ root }) => !pauseOf(user, TRACKER, root))
    .map((session) => ({ ...session, ...statusByTranscript(session) }))
    .sort((a, b) => STATES.indexOf(a.state) - STATES.indexOf(b.state) || a.since - b.since)
    .map((session) => reportOn(session, user));
}

function isAlive({ client, seen }: Session): boolean {
  return (client && isRunning(client)) ?? Date.now() - seen < UNSEEN_MS;
}

function reportOn(session: Session, user: User): SessionReport {
  const { state, since, agent, root, client, pane, last, id } = session;
  const { name, branch } = projectName(root);
  return {
    state,
    since: new Date(since).toISOString(),
    agent,
    project: name,
    branch: branch ?? null,
    folder: root,
    where: terminalLabel({ pane, tty: client?.tty, session: id }, user.env),
    last,
    session: id,
    pid: client?.pid ?? null,
    pane: pane?.id ?? null,
    notes: waitingNotes(user, session).length,
    context: contextUse(session) ?? null,
  };
}

function contextUse({ agent, transcript, contextSize }: Session): number | undefined {
  const { tokensIn } = AGENTS.find(({ name }) => name === agent) ?? {};
  const tail = tokensIn && transcript && attempt(() => addedTo({ ...transcript, size: 0 }));
  const counts = tail?.lines.flatMap((line) => tokensIn?.(parseObject(line) ?? {}) ?? []);
  const { used, size = contextSize } = counts?.at(-1) ?? {};
  return used === undefined || !size ? undefined : Math.min(100, Math.round((100 * used) / size));
}

/** No hook fires when the user approves a call or interrupts a turn, or when a stop is blocked. */
function statusByTranscript({ agent, transcript, seen, ...noted }: Session): Status {
  let standing: Status = { state: noted.state, since: noted.since, last: noted.last };
  const { progressIn } = AGENTS.find(({ name }) => name === agent) ?? {};
  const added = transcript && attempt(() => addedTo(transcript));
  if (!added || !progressIn) return standing;

  for (const line of added.lines) {
    const entry = parseObject(line);
    const written = entry ? Date.parse(String(entry.timestamp)) : Number.NaN;
    // Clients write their transcript a moment late.
    if (written <= seen) continue;
    // What is not JSON is the end of a long result.
    const state = entry ? progressIn(entry) : "working";
    if (state && state !== standing.state)
      standing = { state, since: written || added.time, last: "" };
  }
  return standing;
}

/** The last lines that a transcript has gained, and when it gained the latest. */
function addedTo(noted: {
  path: string;
  size: number;
}): { lines: string[]; time: number } | undefined {
  const { size, mtimeMs } = statSync(noted.path);
  if (size <= noted.size) return undefined;
  const tail = Buffer.alloc(Math.min(size - noted.size, TAIL_BYTES));
  const descriptor = openSync(noted.path, "r");
  try {
    readSync(descriptor, tail, 0, tail.length, size - tail.length);
  } finally {
    closeSync(descriptor);
  }
  return { lines: tail.toString().split("\n").filter(Boolean), time: mtimeMs };
}

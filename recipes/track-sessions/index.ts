import { statSync } from "node:fs";
import type { Context, Prompt, SessionStart, Status, Stop, Waiting } from "../../src/api.ts";
import {
  clientCommand,
  defineRecipe,
  pruneSessions,
  readSession,
  sessionFile,
  takeNotes,
  writeSession,
} from "../../src/api.ts";
import { attempt, discard, excerpt } from "../../src/base/index.ts";
import { redact } from "../../src/secrets/index.ts";
import { terminalOf } from "./terminal.ts";

type Tracked = SessionStart | Prompt | Waiting | Stop;

const REMINDER_MS = 30_000;

/** Where a session stands after an event. It gives back `before` if nothing has changed. */
function statusAfter(event: Tracked, before: Status | undefined, now: number): Status {
  const becomes = (state: Status["state"], last = ""): Status => ({ state, since: now, last });
  switch (event.kind) {
    case "sessionStart":
      // Compacting starts a session again, even in the middle of a turn.
      return before ?? becomes("idle");
    case "prompt":
      return becomes("working");
    case "stop":
      return event.interrupted ? becomes("idle") : becomes("done", event.message);
    case "waiting":
      if (event.idle) {
        return before?.state === "done" || before?.state === "idle" ? before : becomes("idle");
      }
      // A notification follows the request itself, and says less.
      if (event.reminder && before?.state === "waiting" && now - before.since < REMINDER_MS)
        return before;
      return becomes("waiting", event.request ?? event.message);
  }
}

const MAX_LAST = 200;

export default defineRecipe({
  name: "track-sessions",
  summary: "Lets `hookkit status` show which session needs you",
  scope: "user",
  options: {},
  shownBy: "hookkit status",
  on: () => ({
    prompt: true,
    sessionStart: true,
    waiting: true,
    atOnce: true,
    stop: true,
    sessionEnd: true,
  }),

  sessionStart: track,
  prompt(event, context) {
    track(event, context);
    return context.wire.ignoresPromptContext ? undefined : { tell: notesFor(event, context) };
  },
  waiting: track,
  stop(event, context) {
    track(event, context);
    return event.interrupted ? undefined : { keepGoing: notesFor(event, context) };
  },
  sessionEnd({ session, inSubagent }, context) {
    if (session && !inSubagent && !context.trial) {
      discard(sessionFile(context, context.wire.name, session));
    }
    return undefined;
  },
});

function notesFor({ session: id, inSubagent }: Tracked, context: Context): string | undefined {
  return id && !inSubagent && !context.trial
    ? takeNotes(context, { agent: context.wire.name, id })
    : undefined;
}

function track(event: Tracked, context: Context): undefined {
  const { session: id, inSubagent, transcript: path } = event;
  if (!id || context.trial) return;
  const agent = context.wire.name;
  const stored = readSession(sessionFile(context, agent, id));
  // A subagent is no session, but its session waits while it asks for a permission.
  if (inSubagent && !(stored && event.kind === "waiting")) return;

  const { client, pane } = terminalOf(stored, event.kind === "prompt", context);
  // A session that is resumed in a new process is no longer doing what it did.
  const before = stored?.client?.pid === client?.pid ? stored : undefined;
  const seen = Date.now();
  const { state, since, last } = statusAfter(event, before, seen);
  // A reminder names the session's transcript, though the request may have been a subagent's.
  const followed = (since < seen && state === "waiting" && before?.transcript?.path) || path;
  writeSession(context, {
    agent,
    id,
    state,
    since,
    last: excerpt(redact(context.secrets.hide(last.slice(0, MAX_LAST * 20))), MAX_LAST),
    seen,
    root: (inSubagent && stored?.root) || context.root,
    client,
    pane,
    transcript: followed ? { path: followed, size: sizeOf(followed) } : undefined,
    inbox: context.wire.inboxOf?.({ env: context.env, client: clientCommand(context) }),
    contextSize: (event.kind === "stop" && event.contextSize) || stored?.contextSize,
  });
  if (!stored) pruneSessions(context);
}

function sizeOf(file: string): number {
  return attempt(() => statSync(file).size) ?? 0;
}

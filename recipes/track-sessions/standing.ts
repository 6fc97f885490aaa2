import type { Prompt, SessionStart, Standing, Stop, Waiting } from "../../src/api.ts";

export type Tracked = SessionStart | Prompt | Waiting | Stop;

const REMINDER_MS = 30_000;

/** Where a session stands after an event. It gives back `before` if nothing has changed. */
export function standingAfter(event: Tracked, before: Standing | undefined, now: number): Standing {
  const becomes = (state: Standing["state"], last = ""): Standing => ({ state, since: now, last });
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

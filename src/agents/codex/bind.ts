import type { Binding } from "../binding.ts";
import { EVENT_NAMES } from "../protocol.ts";
import type { Trigger } from "../triggers.ts";

// Codex stops running an entry whose text changes. So those around a tool have no matcher, and a
// timeout that suits every recipe.
const AROUND_A_TOOL = { before: 10, after: 60 };
/** The most seconds that it gives a hook when a session or a turn is cut off. */
export const LONGEST_ENDING = 3;

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
    case "after": {
      // Codex fires no PostToolUse for a command that it stops waiting for.
      const moments = trigger.failuresToo ? (["before", moment] as const) : [moment];
      return moments.map((at) => ({ event: EVENT_NAMES[at], timeout: AROUND_A_TOOL[at] }));
    }
    case "sessionStart":
      return [{ event, names: ["startup", "resume", "clear", "compact"], timeout }];
    case "waiting":
      // Codex has no event for being idle, so the end of a turn stands in.
      return [
        { event: "PermissionRequest", timeout },
        { event: EVENT_NAMES.stop, timeout },
        // A question for the user is a tool.
        ...(trigger.atOnce ? [{ event: EVENT_NAMES.before, timeout: AROUND_A_TOOL.before }] : []),
      ];
    case "sessionEnd":
      return [{ event, timeout: Math.min(timeout, LONGEST_ENDING) }];
    default:
      return [{ event, timeout }];
  }
}

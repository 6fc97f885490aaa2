import type { Trigger } from "../../run/triggers.ts";
import { type Binding, onTools, type ToolNames } from "../binding.ts";
import { EVENT_NAMES } from "../protocol.ts";
import { QUESTION_TOOL } from "./wire.ts";

// It reads and searches through the shell.
const TOOLS: ToolNames = { edit: "Edit|Write", shell: "Bash" };
/** The most seconds that it gives a hook when a session or a turn is cut off. */
export const LONGEST_ENDING = 3;

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
      return onTools(event, trigger, TOOLS);
    case "after":
      // It fires no PostToolUse for a command that it stops waiting for.
      return onTools(trigger.failuresToo ? EVENT_NAMES.before : event, trigger, TOOLS);
    case "sessionStart":
      return [{ event, matcher: "startup|resume|clear|compact", timeout }];
    case "waiting":
      // It has no event for being idle, so the end of a turn stands in.
      return [
        { event: "PermissionRequest", timeout },
        { event: EVENT_NAMES.stop, timeout },
        ...(trigger.atOnce ? [{ event: EVENT_NAMES.before, matcher: QUESTION_TOOL, timeout }] : []),
      ];
    case "sessionEnd":
      return [{ event, timeout: Math.min(timeout, LONGEST_ENDING) }];
    default:
      return [{ event, timeout }];
  }
}

import type { Trigger } from "../../run/triggers.ts";
import { type Binding, onTools, type ToolNames } from "../binding.ts";
import { EVENT_NAMES } from "../protocol.ts";

const EVERY_TOOL: ToolNames = {
  edit: "Edit|Write|NotebookEdit",
  shell: "Bash|PowerShell|Monitor",
  read: "Read",
  search: "Grep",
};
/** Those that have left text files behind when they return. */
const FINISHED_TOOLS: ToolNames = { ...EVERY_TOOL, edit: "Edit|Write", shell: "Bash|PowerShell" };

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
      return onTools(event, trigger, EVERY_TOOL);
    case "after":
      return trigger.failuresToo
        ? [event, "PostToolUseFailure"].flatMap((each) => onTools(each, trigger, EVERY_TOOL))
        : onTools(event, trigger, FINISHED_TOOLS);
    case "sessionStart":
      return [{ event, matcher: "startup|resume|clear|compact", timeout }];
    case "waiting":
      if (!trigger.atOnce) return [{ event, matcher: "permission_prompt|idle_prompt", timeout }];
      // The notification of a permission prompt comes 6 s after the prompt.
      return [
        { event: "PermissionRequest", timeout },
        { event, matcher: "permission_prompt|idle_prompt|elicitation_dialog", timeout },
      ];
    default:
      return [{ event, timeout }];
  }
}

import { type Binding, onTools, type ToolNames } from "../binding.ts";
import { EVENT_NAMES } from "../protocol.ts";
import type { Trigger } from "../triggers.ts";

const TOOLS: ToolNames = {
  edit: "Edit Write NotebookEdit",
  shell: "Bash PowerShell Monitor",
  read: "Read",
  search: "Grep",
};

const WAITS = ["permission_prompt", "idle_prompt"];

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
      return onTools(event, trigger, TOOLS);
    case "after":
      return [event, ...(trigger.failuresToo ? ["PostToolUseFailure"] : [])].flatMap((each) =>
        onTools(each, trigger, TOOLS),
      );
    case "sessionStart":
      return [{ event, names: ["startup", "resume", "clear", "compact"], timeout }];
    case "waiting":
      if (!trigger.atOnce) return [{ event, names: WAITS, timeout }];
      // The notification of a permission prompt comes 6 s after the prompt.
      return [
        { event: "PermissionRequest", timeout },
        { event, names: [...WAITS, "elicitation_dialog"], timeout },
      ];
    default:
      return [{ event, timeout }];
  }
}

import type { Trigger } from "../../run/triggers.ts";
import { anchored, type Binding, onTools, type ToolNames } from "../binding.ts";

const AFTER: ToolNames = { edit: "Write", shell: "Shell", read: "Read", search: "Grep" };

/** A command and a read have events of their own. Only the first of those can ask the user. */
function before(trigger: Trigger): Binding[] {
  const { tools, timeout } = trigger;
  return [
    ...(tools.includes("shell") ? [{ event: "beforeShellExecution", timeout }] : []),
    ...(tools.includes("read") ? [{ event: "beforeReadFile", timeout }] : []),
    ...onTools("preToolUse", trigger, { edit: "Write|Delete", search: "Grep" }).map(anchored),
  ];
}

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout, failuresToo } = trigger;
  switch (moment) {
    case "before":
      return before(trigger);
    case "after":
      return ["postToolUse", ...(failuresToo ? ["postToolUseFailure"] : [])]
        .flatMap((event) => onTools(event, trigger, AFTER))
        .map(anchored);
    case "prompt":
      return [{ event: "beforeSubmitPrompt", timeout }];
    case "waiting":
      // Nothing fires for a question or a permission, so there is only the end of a turn.
      return [{ event: "stop", timeout }];
    default:
      return [{ event: moment, timeout }];
  }
}

import { type Binding, onTools, type ToolNames } from "../binding.ts";
import type { Trigger } from "../triggers.ts";

const AFTER: ToolNames = { edit: "Write", shell: "Shell", read: "Read", search: "Grep" };

/** A command and a read have events of their own. */
function before(trigger: Trigger): Binding[] {
  const { tools, timeout } = trigger;
  return [
    ...(tools.includes("shell") ? [{ event: "beforeShellExecution", timeout }] : []),
    ...(tools.includes("read") ? [{ event: "beforeReadFile", timeout }] : []),
    ...onTools("preToolUse", trigger, { edit: "Write Delete", search: "Grep" }),
  ];
}

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout, failuresToo } = trigger;
  switch (moment) {
    case "before":
      return before(trigger);
    case "after":
      return ["postToolUse", ...(failuresToo ? ["postToolUseFailure"] : [])].flatMap((event) =>
        onTools(event, trigger, AFTER),
      );
    case "prompt":
      return [{ event: "beforeSubmitPrompt", timeout }];
    case "waiting":
      // Nothing fires for a question or a permission, so there is only the end of a turn.
      return [{ event: "stop", timeout }];
    default:
      return [{ event: moment, timeout }];
  }
}

import { type Binding, onTools, type ToolNames } from "../binding.ts";
import type { Trigger } from "../triggers.ts";

// Which of these a session has depends on its model.
const TOOLS: ToolNames = {
  edit: "create edit str_replace_editor apply_patch",
  shell: "bash powershell",
  read: "view",
  search: "grep rg",
};

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout, failuresToo } = trigger;
  switch (moment) {
    case "before":
      return onTools("preToolUse", trigger, TOOLS);
    case "after":
      return [
        ...onTools("postToolUse", trigger, TOOLS),
        // postToolUseFailure takes no matcher.
        ...(failuresToo ? [{ event: "postToolUseFailure", timeout }] : []),
      ];
    case "prompt":
      return [{ event: "userPromptSubmitted", timeout }];
    case "stop":
      return [{ event: "agentStop", timeout }];
    case "waiting":
      // Copilot CLI has no event for being idle, so the end of a turn stands in.
      return [
        { event: "notification", names: ["permission_prompt", "elicitation_dialog"], timeout },
        { event: "agentStop", timeout },
      ];
    default:
      return [{ event: moment, timeout }];
  }
}

import { type Handler, specOf } from "../../../settings/source.ts";
import { plainText } from "../../code/conduct.ts";
import { mention } from "../../code/search.ts";
import { answerIgnored } from "../answer-ignored.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { answerKey, fieldRead, foreignToolName, trapRule } from "../script-traps.ts";

const FOR_ONE_TOOL = /ShellExecution$|File(?:Edit|Read)$|ReadFile$/;

const isBeforeTool = (handler: Handler): boolean => specOf(handler).role === "before-tool";

export const answers = trapRule(answerIgnored, [
  {
    on: (handler) => isBeforeTool(handler) && handler.event !== "preToolUse",
    finds: answerKey(
      ({ name, value }) =>
        (name === "permissionDecision" && value !== "allow") ||
        (name === "decision" && value === "block"),
    ),
    unless: mention(/\bpermission\b|exit ?\(? ?2/),
    message: 'On this event Cursor reads only "permission"',
    fix: 'Print {"permission": "deny", "agent_message": …}.',
  },
  {
    on: ({ event }) => event === "preToolUse",
    finds: answerKey(
      ({ name, value }) => /^permission(?:Decision)?$/.test(name) && value === "ask",
    ),
    unless: mention(/beforeShellExecution|hook_event_name/),
    message: "Cursor does not ask on preToolUse, and runs the tool",
    fix: 'Answer "deny", or move the hook to beforeShellExecution.',
  },
  {
    on: (handler) => specOf(handler).takesContext === true,
    finds: answerKey(({ name }) => name === "additionalContext"),
    unless: mention(/additional_context/),
    message: "Cursor's documentation names no additionalContext",
    fix: 'Print {"additional_context": …}.',
  },
  {
    on: isBeforeTool,
    finds: (script) => plainText(script)?.at,
    unless: mention(/\bpermission\b|\{\}/),
    message: "Cursor denies the call when a hook prints text that is not JSON",
    fix: "Print it to stderr.",
  },
]);

export const fields = trapRule(fieldNeverSent, [
  {
    on: ({ event }) => FOR_ONE_TOOL.test(event),
    finds: fieldRead("tool_name", "tool_input", "input", "arguments", "args", "toolArgs"),
    unless: fieldRead("command", "file_path"),
    message:
      "This event has no tool_name or tool_input, nor any such wrapper, so this reads nothing",
    fix: "Read command or file_path at the top level.",
  },
  {
    on: (handler) => specOf(handler).role === "stop",
    finds: fieldRead("stop_hook_active"),
    unless: mention(/loop_count/),
    message: "Cursor sends no stop_hook_active, so this reads nothing",
    fix: "Read loop_count.",
  },
]);

export const toolNames = foreignToolName({
  on: (handler) => specOf(handler).matches === "tool_name",
  foreign: "Bash",
  own: /Shell/,
  fix: "Look for Shell.",
});

import { type Handler, specOf } from "../../../settings/source.ts";
import { blockingPlace } from "../../code/blocking.ts";
import { mention } from "../../code/search.ts";
import { answerIgnored } from "../answer-ignored.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { answerKey, foreignToolName, trapRule } from "../script-traps.ts";
import { keepsOwnCount, stopNeverYields } from "../stop-never-yields.ts";

const isBeforeTool = ({ event }: Handler): boolean => event === "BeforeTool";

export const answers = trapRule(answerIgnored, [
  {
    on: isBeforeTool,
    finds: answerKey(({ name, value }) => name === "permissionDecision" && value !== "allow"),
    unless: mention(/\bdecision\b|gemini/i),
    message: "Gemini CLI ignores permissionDecision, even with exit 2, and runs the tool",
    fix: 'Print {"decision": "deny", "reason": …}.',
  },
  {
    on: isBeforeTool,
    finds: answerKey(({ name, value }) => name === "decision" && value === "ask"),
    message: "With no terminal to ask in, Gemini CLI waits forever after this answer",
    fix: 'Answer "deny" instead.',
  },
  {
    on: (handler) => specOf(handler).takesContext === true,
    finds: answerKey(({ name }) => name === "additionalContext"),
    unless: mention(/hookSpecificOutput|hook_specific_output/),
    message: "additionalContext at the top level of the answer is ignored",
    fix: 'Print {"hookSpecificOutput": {"additionalContext": …}}.',
  },
]);

export const toolNames = foreignToolName({
  on: (handler) => specOf(handler).matches === "tool_name",
  foreign: "Bash|Edit|MultiEdit|Write|Read",
  own: /run_shell_command|write_file|read_file|["'|]replace["'|)]/,
  fix: "Look for run_shell_command, write_file, replace or read_file.",
});

export const endlessStop = trapRule(stopNeverYields, [
  {
    on: ({ event }) => event === "AfterAgent",
    finds: blockingPlace,
    unless: keepsOwnCount,
    message:
      "This blocks AfterAgent with no count of its own, so it can keep the agent going forever",
    fix: "Keep a count or a marker file for the session. stop_hook_active is false again after each tool call.",
  },
]);

export const toolArguments = trapRule(fieldNeverSent, [
  {
    on: (handler) =>
      specOf(handler).matches === "tool_name" &&
      /write_file|replace|read_file/.test(handler.matcher ?? ""),
    finds: mention(/tool_input\W{1,8}(?:get\W{1,3})?(?:path|absolute_path|filePath)\b/),
    unless: mention(/["'.]file_path\b/),
    message: "Gemini CLI's tools name their file in file_path, so this reads nothing",
    fix: "Read tool_input.file_path.",
  },
]);

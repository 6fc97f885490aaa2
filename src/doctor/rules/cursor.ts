import { join } from "node:path";
import { FILE } from "../../agents/cursor/index.ts";
import { vocabulary } from "../../agents/cursor/vocabulary.ts";
import { cursorWire as wire } from "../../agents/cursor/wire.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import { plainText } from "../code/behaviour.ts";
import { mention } from "../code/search.ts";
import { atField } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { answerIgnored } from "./answer-ignored.ts";
import { fieldNeverSent } from "./field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "./file-never-read.ts";
import { guardExits1 } from "./guard-exits-1.ts";
import { answerKey, fieldRead, foreignToolName, trapRule } from "./script-traps.ts";
import { variableQuoting } from "./variable-quoting.ts";

const FOR_ONE_TOOL = /ShellExecution$|File(?:Edit|Read)$|ReadFile$/;

const isBeforeTool = (handler: Handler): boolean => specOf(handler).role === "before-tool";

const answers = trapRule(answerIgnored, [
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

const fields = trapRule(fieldNeverSent, [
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

const toolNames = foreignToolName({
  on: (handler) => specOf(handler).matches === "tool_name",
  foreign: "Bash",
  own: /Shell/,
  fix: "Look for Shell.",
});

const NEVER_READ = ["hooks.local.json", "hooks/hooks.json", "settings.json"];

const toolAsCommand: Rule = {
  name: "matcher-never-matches",
  summary: "A matcher can never match",
  check: ({ handlers }) =>
    handlers
      .filter((handler) => specOf(handler).matches === "command")
      .filter(({ matcher = "" }) => /^\^?(?:Bash|Shell)\$?$/.test(matcher))
      .map((handler) => ({
        severity: "warning",
        at: atField(handler, "matcher"),
        message: `On ${handler.event} a matcher sees the command's text, and not a tool's name`,
        fix: "Take the matcher out.",
      })),
};

const exitsOne = guardExits1();

/** With `failClosed`, exit 1 does block. */
const exitsOneFailingOpen: Rule = {
  ...exitsOne,
  check: (subject) =>
    exitsOne.check({
      ...subject,
      hooks: subject.hooks.filter(({ handler }) => !handler.fields.failClosed),
    }),
};

export const CURSOR_RULES: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), NEVER_READ, FILE),
    ...mistakesIn("project", join(workspace.project, wire.folder), NEVER_READ, FILE),
  ]),
  toolAsCommand,
  variableQuoting,
  exitsOneFailingOpen,
  answers,
  fields,
  toolNames,
];

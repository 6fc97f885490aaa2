import { join } from "node:path";
import { rootOf } from "../../agents/copilot/sources.ts";
import { ownSpelling, vocabulary } from "../../agents/copilot/vocabulary.ts";
import { copilotWire as wire } from "../../agents/copilot/wire.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import { blockingExit } from "../code/blocking.ts";
import { mention } from "../code/search.ts";
import type { Rule } from "../rule.ts";
import { answerIgnored, brokenAnswer } from "./answer-ignored.ts";
import { fieldNeverSent } from "./field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "./file-never-read.ts";
import { answerKey, fieldRead, foreignToolName, type Trap, trapRule } from "./script-traps.ts";
import { variableQuoting } from "./variable-quoting.ts";

const isOnTool = (handler: Handler): boolean => specOf(handler).matches === "tool_name";
const isInOwnSpelling = ({ event }: Handler): boolean => ownSpelling(event) === event;
const hasOwnFields = (handler: Handler): boolean => isOnTool(handler) && isInOwnSpelling(handler);

const nested = (name: string): Trap["finds"] =>
  answerKey((key) => key.name === name && key.parent === "hookSpecificOutput");
const flat = (name: string): Trap["finds"] =>
  answerKey((key) => key.name === name && key.parent !== "hookSpecificOutput");

const answers = trapRule(answerIgnored, [
  {
    on: ({ event }) => event === "preToolUse",
    finds: nested("permissionDecision"),
    unless: flat("permissionDecision"),
    message: 'Under "preToolUse", Copilot CLI ignores hookSpecificOutput',
    fix: 'Print {"permissionDecision": "deny", "permissionDecisionReason": …}.',
  },
  {
    on: (handler) => specOf(handler).role === "before-tool",
    finds: answerKey(
      ({ name, value }) => name === "decision" && (value === "block" || value === "deny"),
    ),
    unless: mention(/permissionDecision|exit ?\(? ?[12]/),
    message: 'Before a tool, Copilot CLI ignores "decision" and runs the tool',
    fix: 'Print {"permissionDecision": "deny", "permissionDecisionReason": …}.',
  },
  {
    on: (handler) =>
      specOf(handler).takesContext === true && specOf(handler).role !== "before-tool",
    finds: nested("additionalContext"),
    unless: flat("additionalContext"),
    message: "Copilot CLI ignores additionalContext inside hookSpecificOutput",
    fix: 'Print {"additionalContext": …}.',
  },
  {
    on: (handler) => specOf(handler).role === "stop",
    finds: (script) => blockingExit(script)?.at,
    unless: mention(/\bdecision\b/),
    message: "In Copilot CLI, exit 2 does not keep the agent going",
    fix: 'Print {"decision": "block", "reason": …}, and exit 0.',
  },
]);

const fields = trapRule(fieldNeverSent, [
  {
    on: hasOwnFields,
    finds: fieldRead("tool_name", "tool_input"),
    unless: mention(/toolName|toolArgs|toolInput/),
    message: "Under this spelling of the event, Copilot CLI sends no tool_name or tool_input",
    fix: "Read toolName and toolArgs.",
  },
  {
    on: (handler) =>
      isOnTool(handler) && specOf(handler).role !== "permission" && !isInOwnSpelling(handler),
    finds: mention(/\btool(?:Name|Args)\b["']|\.tool(?:Name|Args)\b/),
    unless: mention(/tool_name|tool_input/),
    message: "Under this spelling of the event, Copilot CLI sends no toolName or toolArgs",
    fix: "Read tool_name and tool_input.",
  },
  {
    on: (handler) => isOnTool(handler) && specOf(handler).role !== "permission",
    finds: mention(/["'.]file_path\b/),
    unless: mention(/["']path["']|(?<!\b(?:os|sys))\.path\b/),
    message: "Copilot CLI's tools name their file in path, and have no file_path",
    fix: "Read path.",
  },
  {
    on: isOnTool,
    finds: mention(/(?:toolArgs|tool_input)\W{1,8}(?:get\W{1,3})?(?:content|new_string)\b/),
    unless: mention(/file_text|new_str\b|create_file|newString/),
    message: "Copilot CLI's tools have no content or new_string, so this reads nothing",
    fix: "Read file_text for a new file, and new_str for an edit.",
  },
]);

const toolNames = foreignToolName({
  on: hasOwnFields,
  foreign: "Bash|Edit|MultiEdit|Write|Read",
  own: /["'|(](?:bash|edit|create|view)["'|)]|[lL]ower/,
  fix: "Look for bash, create, edit, apply_patch or view.",
});

const editorToolNames = trapRule(toolNames, [
  {
    on: isOnTool,
    finds: mention(/["'|(](?:run_in_terminal|create_file|replace_string_in_file)["'|)]/),
    unless: mention(/["'|(](?:bash|edit|create)["'|)]/i),
    severity: "info",
    message:
      "Only VS Code's Local agent has a tool of this name. In Copilot CLI the check on it never holds",
    fix: "Look for bash, create and edit too.",
  },
]);

const NEVER_READ = ["hooks.json", "copilot/hooks.json", "copilot-hooks.json"];
const HOME = "hooks/hooks.json";

export const COPILOT_RULES: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), ["hooks.json"], HOME),
    ...mistakesIn("project", join(rootOf(workspace), wire.folder), NEVER_READ, HOME),
  ]),
  variableQuoting,
  answers,
  fields,
  toolNames,
  editorToolNames,
  brokenAnswer,
];

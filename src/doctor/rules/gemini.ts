import { join } from "node:path";
import { FOLDER_VARIABLE, quotedFolder } from "../../agents/gemini/invocation.ts";
import { DISABLED } from "../../agents/gemini/sources.ts";
import { vocabulary } from "../../agents/gemini/vocabulary.ts";
import { FILE } from "../../agents/gemini/watch.ts";
import { geminiWire as wire } from "../../agents/gemini/wire.ts";
import { member } from "../../settings/documents/tree.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import { blockingPlace } from "../code/blocking.ts";
import { mention } from "../code/search.ts";
import { atField, editInString, editRepair, type Finding } from "../finding.ts";
import type { Hook } from "../hook.ts";
import type { Rule } from "../rule.ts";
import { answerIgnored, brokenAnswer } from "./answer-ignored.ts";
import { feedbackExits1 } from "./feedback-exits-1.ts";
import { fieldNeverSent } from "./field-never-sent.ts";
import { fileNeverRead, mistakesIn } from "./file-never-read.ts";
import { guardExits1 } from "./guard-exits-1.ts";
import { answerKey, foreignToolName, trapRule } from "./script-traps.ts";
import { keepsOwnCount, stopNeverYields } from "./stop-never-yields.ts";
import { variableQuoting } from "./variable-quoting.ts";

const isBeforeTool = ({ event }: Handler): boolean => event === "BeforeTool";

const answers = trapRule(answerIgnored, [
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

const toolNames = foreignToolName({
  on: (handler) => specOf(handler).matches === "tool_name",
  foreign: "Bash|Edit|MultiEdit|Write|Read",
  own: /run_shell_command|write_file|read_file|["'|]replace["'|)]/,
  fix: "Look for run_shell_command, write_file, replace or read_file.",
});

const endlessStop = trapRule(stopNeverYields, [
  {
    on: ({ event }) => event === "AfterAgent",
    finds: blockingPlace,
    unless: keepsOwnCount,
    message:
      "This blocks AfterAgent with no count of its own, so it can keep the agent going forever",
    fix: "Keep a count or a marker file for the session. stop_hook_active is false again after each tool call.",
  },
]);

const toolArguments = trapRule(fieldNeverSent, [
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

// Starting a script takes tens of milliseconds, so nobody means these.
const TOO_SHORT_TO_START = 60;
const SELDOM_MEANT = 300;

const timeoutInSeconds: Rule = {
  name: "timeout-in-seconds",
  summary: "A timeout in milliseconds looks like seconds",
  check: ({ handlers }) =>
    handlers.flatMap((handler) => {
      const timeout = Number(handler.fields.timeout);
      if (!(timeout > 0 && timeout <= SELDOM_MEANT)) return [];
      return {
        severity: timeout <= TOO_SHORT_TO_START ? "error" : "warning",
        at: atField(handler, "timeout"),
        message: `Gemini CLI counts in milliseconds, so it gives up on this hook after ${timeout} ms`,
        cause: "Gemini CLI counts in milliseconds, and these timeouts look like seconds",
        fix: `Use ${timeout * 1000}.`,
      };
    }),
};

const QUOTED = /\\.|"(?:[^"\\]|\\.)*"?|'[^']*'?/gs;

/** The client puts its own quotes around the path, and they clash with the command's. */
function quotedTwice({ handler, text, at, invocation }: Hook): Finding[] {
  const breaksHere = quotedFolder(invocation.cwd) !== invocation.cwd;
  const node = member(handler.node, "command");
  return [...text.matchAll(QUOTED)].flatMap(({ 0: quoted, index: start }) =>
    [...quoted.matchAll(FOLDER_VARIABLE)].map(({ 0: variable, index }): Finding => {
      const braced = `\${${variable.slice(1)}}`;
      const span: [number, number] = [start + index, start + index + variable.length];
      const edit = quoted.startsWith('"')
        ? node && editInString(handler.source, node, span, braced)
        : undefined;
      return {
        severity: breaksHere ? "error" : "warning",
        at,
        message: `Gemini CLI quotes ${variable} itself, so inside quotes it breaks in ${breaksHere ? "this path" : "a path with a space"}`,
        fix: `Write "${braced}", with braces and in double quotes.`,
        repair: editRepair(handler.source, edit),
      };
    }),
  );
}

const projectVariableQuoting: Rule = {
  ...variableQuoting,
  async check(subject) {
    // With braces, the shell expands it as it does any variable.
    const hooks = subject.hooks.filter(({ text }) => text.search(FOLDER_VARIABLE) < 0);
    return [
      ...subject.hooks.flatMap(quotedTwice),
      ...(await variableQuoting.check({ ...subject, hooks })),
    ];
  },
};

const NEVER_READ = ["settings.local.json", "hooks.json", "hooks/hooks.json"];

const disabledByName: Rule = {
  name: "hooks-switched-off",
  summary: "A setting switches the hooks off",
  check: ({ handlers }) =>
    handlers
      .filter(({ skippedFor }) => skippedFor?.message === DISABLED.message)
      .map((handler) => ({
        severity: "warning",
        at: atField(handler, "name"),
        message: DISABLED.message,
        fix: DISABLED.fix,
      })),
};

export const GEMINI_RULES: Rule[] = [
  fileNeverRead(vocabulary, (workspace) => [
    ...mistakesIn("user", wire.userFolder(workspace), NEVER_READ, FILE),
    ...mistakesIn("project", join(workspace.project, wire.folder), NEVER_READ, FILE),
  ]),
  disabledByName,
  timeoutInSeconds,
  projectVariableQuoting,
  guardExits1(),
  feedbackExits1,
  endlessStop,
  answers,
  toolNames,
  fieldNeverSent,
  toolArguments,
  brokenAnswer,
];

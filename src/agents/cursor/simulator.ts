import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import { block, emptyReading, type Finished, failureOf, type Reading, say } from "../reading.ts";
import type { Simulator } from "../simulator.ts";
import { callFor, payload } from "./payload.ts";
import { events } from "./vocabulary.ts";

const ASKING = ["beforeShellExecution", "beforeMCPExecution"];

/** Text before the answer does no harm: it takes the last JSON object. */
function answerIn(stdout: string): JsonObject | undefined {
  const lastStart = stdout.lastIndexOf("\n{") + 1;
  return parseObject(stdout) ?? parseObject(stdout.slice(lastStart));
}

/** Cursor understands Claude Code's answers on two events. */
function translated({ event }: Handler, output: JsonObject): JsonObject {
  const { hookSpecificOutput: nested, decision, reason } = output;
  if (event === "stop" && decision === "block") return { followup_message: reason };
  if (event !== "preToolUse" || !isObject(nested) || !nested.permissionDecision) return output;
  return { permission: nested.permissionDecision, agent_message: nested.permissionDecisionReason };
}

function takePermission(reading: Reading, { event }: Handler, output: JsonObject): void {
  const { permission, agent_message, user_message, updated_input } = output;
  if (permission === "deny") block(reading, agent_message ?? user_message);
  else if (permission === "ask" && ASKING.includes(event)) reading.verdict = "ask";
  else if (permission === "ask")
    reading.traps.push(`Cursor does not ask on ${event}. The call goes ahead.`);
  else if (output.hookSpecificOutput ?? output.decision) {
    reading.traps.push(`On ${event} Cursor reads only "permission".`);
  }
  if (reading.verdict !== "pass") say(reading.toUser, user_message);
  if (isObject(updated_input)) reading.updatedInput = updated_input;
}

function takeJson(reading: Reading, handler: Handler, output: JsonObject): void {
  const { role, blocks, takesContext } = specOf(handler);
  if (role === "prompt") {
    if (output.continue === false) block(reading, output.user_message, reading.toUser);
  } else if (blocks) takePermission(reading, handler, output);
  else if (role === "stop" && output.followup_message) block(reading, output.followup_message);
  else if (takesContext) say(reading.toModel, output.additional_context);
}

function readAnswer(handler: Handler, run: Finished): Reading {
  const reading = emptyReading();
  const { role, blocks } = specOf(handler);
  const text = run.stdout.trim();
  const reader = role === "prompt" ? reading.toUser : reading.toModel;
  const output = answerIn(text);
  if (run.exitCode === 2 && blocks) block(reading, text || run.stderr.trim(), reader);
  else if (run.exitCode !== 0) reading.failure = failureOf(run);
  else if (output) takeJson(reading, handler, translated(handler, output));
  else if (text && blocks && role !== "prompt") {
    block(reading, "The hook's answer is not JSON");
    reading.traps.push("Cursor denies the call when stdout is not JSON. Print notes to stderr.");
  }

  const isSilent = run.exitCode === 0 && !text;
  if (blocks && handler.fields.failClosed === true && (reading.failure || isSilent)) {
    block(reading, 'The hook gave no answer, and "failClosed" is true', reader);
    if (isSilent)
      reading.traps.push('With "failClosed", a hook must print {} to let a call through.');
  } else if (reading.failure) reading.toUser.push(`Hook error: ${reading.failure}`);
  return reading;
}

export const cursorSimulator: Simulator = {
  payload,
  readAnswer,

  firesWith(sample) {
    const { before, after } = callFor(sample);
    const together = [
      ["preToolUse", before],
      ["postToolUse", after],
    ].find((names) => names.includes(sample.event));
    return together?.filter((name) => name !== undefined) ?? [sample.event];
  },

  matched(event, { tool_name }) {
    const { matches, values } = events[event] ?? {};
    return matches === "name" ? (values?.[0] ?? `MCP:${tool_name}`) : undefined;
  },

  notes: () => [
    "This follows Cursor's documentation. It has not been checked against Cursor itself.",
  ],
};

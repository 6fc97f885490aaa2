import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import {
  block,
  type Finished,
  failureOf,
  type Reading,
  say,
  TEXT_AROUND_JSON,
  VERDICTS,
} from "../reading.ts";

// The steps in which Claude Code reads a hook's answer. Codex took them over, with stricter checks.

/** Why the agent would throw a whole JSON answer away. */
export type Rejection = (
  handler: Handler,
  output: JsonObject,
  specific: JsonObject,
) => string | undefined;

const NEVER_FAILS_CLOSED = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];
const REASON_GOES_TO_USER = /^(?:UserPrompt|PreCompact|ConfigChange|PreModelSwitch)/;
const FIELD_TYPES = {
  continue: "boolean",
  suppressOutput: "boolean",
  stopReason: "string",
  systemMessage: "string",
  reason: "string",
  decision: "string",
};

function blockOn(reading: Reading, { event }: Handler, reason: unknown): void {
  block(reading, reason, REASON_GOES_TO_USER.test(event) ? reading.toUser : reading.toModel);
}

export function takeText(reading: Reading, handler: Handler, { stdout, exitCode }: Finished): void {
  if (/\{\s*"(?:hookSpecificOutput|decision|continue|systemMessage)"/.test(stdout)) {
    reading.traps.push(TEXT_AROUND_JSON);
  }
  if (specOf(handler).takesText && exitCode === 0) say(reading.toModel, stdout.trim());
}

export function misshapen({ event }: Handler, output: JsonObject): string | undefined {
  for (const [key, type] of Object.entries(FIELD_TYPES)) {
    if (output[key] !== undefined && typeof output[key] !== type)
      return `"${key}" must be a ${type}`;
  }
  const { hookSpecificOutput: specific } = output;
  if (specific === undefined) return undefined;
  if (!isObject(specific)) return '"hookSpecificOutput" must be an object';
  if (specific.hookEventName === event) return undefined;
  return `"hookSpecificOutput" needs "hookEventName": "${event}"`;
}

export function takeJson(
  reading: Reading,
  handler: Handler,
  text: string,
  rejection: Rejection,
): void {
  const output = parseObject(text);
  const specific = isObject(output?.hookSpecificOutput) ? output.hookSpecificOutput : {};
  const why = output ? rejection(handler, output, specific) : "stdout is not one JSON object";
  if (!output || why) {
    reading.failure = why;
    reading.traps.push(`The whole answer is ignored: ${why}.`);
    return;
  }
  for (const key of ["additionalContext", "permissionDecision", "updatedInput"]) {
    if (key in output) {
      reading.traps.push(`${key} at the top level is ignored. It goes in hookSpecificOutput.`);
    }
  }
  say(reading.toUser, output.systemMessage);
  if (output.terminalSequence) reading.toUser.push("(a notification from the terminal)");
  if (specOf(handler).takesContext) say(reading.toModel, specific.additionalContext);
  takeDecision(reading, handler, output, specific);
}

function takeDecision(
  reading: Reading,
  handler: Handler,
  output: JsonObject,
  specific: JsonObject,
): void {
  const { event } = handler;
  const { blocks, feedsBack, role } = specOf(handler);
  // Context at a stop has to reach the model, so the turn goes on.
  if (event === "Stop" && specific.additionalContext) reading.verdict = "block";

  const request =
    event === "PermissionRequest" && isObject(specific.decision) ? specific.decision : {};
  const legacy = output.decision === "approve" ? "allow" : undefined;
  const permission =
    event === "PreToolUse" ? (specific.permissionDecision ?? legacy) : request.behavior;
  if (permission === "deny") {
    blockOn(reading, handler, specific.permissionDecisionReason ?? request.message);
  } else if (output.decision === "block" && (blocks || feedsBack)) {
    blockOn(reading, handler, output.reason);
  } else if (permission) {
    reading.verdict = VERDICTS.find((verdict) => verdict === permission) ?? "pass";
    say(reading.toUser, specific.permissionDecisionReason);
  }
  if (event === "PreToolUse" && isObject(specific.updatedInput)) {
    reading.updatedInput = specific.updatedInput;
  }

  const stopsFirst = role === "stop" || reading.verdict !== "block";
  if (output.continue === false && stopsFirst) {
    reading.verdict = "stop";
    say(reading.toUser, output.stopReason);
  }
}

export function takeExit(reading: Reading, handler: Handler, run: Finished): void {
  const { blocks, feedsBack } = specOf(handler);
  const said = run.stderr.trim();
  if (run.exitCode === 0 || reading.verdict === "block") return;
  if (run.exitCode !== 2) {
    reading.failure ??= failureOf(run);
  } else if (!blocks && !feedsBack) {
    reading.traps.push(`Exit 2 cannot block ${handler.event}.`);
    say(reading.toUser, said);
  } else {
    if (!said) reading.traps.push("With exit 2, the reason is read from stderr, which is empty.");
    if (/can(?:not|'t) open/.test(said)) {
      reading.traps.push("sh and Python exit 2 for a missing script, which blocks every time.");
    }
    reading.failure = undefined;
    blockOn(reading, handler, said);
  }
}

/** Applies what the handler's own fields say: `onFailure` and `async`. */
export function settle(reading: Reading, handler: Handler, run: Finished): Reading {
  const { event, fields } = handler;
  const { blocks } = specOf(handler);
  const failsClosed = fields.onFailure === "block" && !NEVER_FAILS_CLOSED.includes(event);
  if (reading.failure && failsClosed && blocks && reading.verdict !== "block") {
    blockOn(reading, handler, `The hook failed, and "onFailure" is "block": ${reading.failure}`);
  } else if (reading.failure) reading.toUser.push(`Hook error: ${reading.failure}`);
  if (run.exitCode === 1 && blocks && reading.verdict === "pass") {
    reading.traps.push("Exit 1 does not block. Only exit 2 does.");
  }
  if (!fields.async && !fields.asyncRewake) return reading;

  const traps =
    reading.verdict === "pass" ? [] : ["An async hook is not waited for, so it cannot block."];
  return { verdict: "pass", toModel: [], toUser: [], traps, failure: reading.failure };
}

import { type EventSpec, eventOf } from "../agents/agent.ts";
import { attempt } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import type { Handler } from "../settings/source.ts";
import { whyRejected } from "./output-rules.ts";
import type { Finished } from "./run.ts";

/** Weakest first: when answers combine, the later wins. */
export const VERDICTS = ["pass", "allow", "ask", "defer", "block", "stop"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What the agent makes of one handler's run. */
export interface Reading {
  verdict: Verdict;
  toModel: string[];
  toUser: string[];
  updatedInput?: JsonObject;
  /** Why the agent counts the run as failed. */
  failure?: string | undefined;
  /** Ways in which the hook does not do what its author will expect. */
  traps: string[];
}

const NEVER_FAILS_CLOSED = ["Stop", "SubagentStop", "TaskCompleted", "TeammateIdle"];
const REASON_GOES_TO_USER = /^(?:UserPrompt|PreCompact|ConfigChange|PreModelSwitch)/;

export function readAnswer(handler: Handler, run: Finished): Reading {
  const { source, event, fields } = handler;
  const spec = eventOf(source.agent, event) ?? {};
  const reading: Reading = { verdict: "pass", toModel: [], toUser: [], traps: [] };
  const block = (reason: unknown): void => {
    reading.verdict = "block";
    const reader = REASON_GOES_TO_USER.test(event) ? reading.toUser : reading.toModel;
    reader.push(typeof reason === "string" && reason ? reason : "(no reason given)");
  };

  const output = readStdout(handler, run, spec, reading);
  if (output) readJson(handler, output, spec, reading, block);
  if (reading.verdict !== "block") readExit(handler, run, spec, reading, block);

  const failsClosed = fields.onFailure === "block" && !NEVER_FAILS_CLOSED.includes(event);
  if (reading.failure && failsClosed && spec.blocks && reading.verdict !== "block") {
    block(`The hook failed, and "onFailure" is "block": ${reading.failure}`);
  } else if (reading.failure) reading.toUser.push(`Hook error: ${reading.failure}`);
  if (run.exitCode === 1 && spec.blocks && reading.verdict === "pass") {
    reading.traps.push("Exit 1 does not block. Only exit 2 does.");
  }
  if (!fields.async && !fields.asyncRewake) return reading;

  const traps =
    reading.verdict === "pass" ? [] : ["An async hook is not waited for, so it cannot block."];
  return { verdict: "pass", toModel: [], toUser: [], traps, failure: reading.failure };
}

/** The JSON answer, if the agent takes it. Plain text is dealt with here. */
function readStdout(
  { source: { agent }, event }: Handler,
  { stdout, exitCode }: Finished,
  spec: EventSpec,
  reading: Reading,
): JsonObject | undefined {
  const text = stdout.trim();
  const isCodex = agent.name === "codex";
  if (text === "" || exitCode === undefined || (isCodex && exitCode !== 0)) return undefined;
  if (isCodex ? !/^[{[]/.test(text) : !/^\{.*\}$/s.test(text)) {
    if (/\{\s*"(?:hookSpecificOutput|decision|continue|systemMessage)"/.test(text)) {
      reading.traps.push(
        "There is text before or after the JSON, so all of it counts as plain text.",
      );
    }
    if (spec.takesText && exitCode === 0) reading.toModel.push(text);
    else if (isCodex && event.endsWith("Stop")) {
      reading.failure = `Codex takes no plain text on ${event}`;
    }
    return undefined;
  }
  const output: unknown = attempt(() => JSON.parse(text));
  const why = isObject(output)
    ? whyRejected(agent, event, output)
    : "stdout is not one JSON object";
  if (!why) return output as JsonObject;
  reading.failure = why;
  reading.traps.push(`The whole answer is ignored: ${why}.`);
  return undefined;
}

function readJson(
  { event }: Handler,
  output: JsonObject,
  spec: EventSpec,
  reading: Reading,
  block: (reason: unknown) => void,
): void {
  const specific = isObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  const say = (reader: string[], text: unknown): void => {
    if (typeof text === "string" && text) reader.push(text);
  };
  for (const key of ["additionalContext", "permissionDecision", "updatedInput"]) {
    if (key in output) {
      reading.traps.push(`${key} at the top level is ignored. It goes in hookSpecificOutput.`);
    }
  }
  say(reading.toUser, output.systemMessage);
  if (output.terminalSequence) reading.toUser.push("(a notification from the terminal)");
  if (spec.takesContext) say(reading.toModel, specific.additionalContext);
  // Context at a stop has to reach the model, so the turn goes on.
  if (event === "Stop" && specific.additionalContext) reading.verdict = "block";

  const request =
    event === "PermissionRequest" && isObject(specific.decision) ? specific.decision : {};
  const legacy = output.decision === "approve" ? "allow" : undefined;
  const permission =
    event === "PreToolUse" ? (specific.permissionDecision ?? legacy) : request.behavior;
  if (permission === "deny") block(specific.permissionDecisionReason ?? request.message);
  else if (output.decision === "block" && (spec.blocks || spec.feedsBack)) block(output.reason);
  else if (permission) {
    reading.verdict = VERDICTS.find((verdict) => verdict === permission) ?? "pass";
    say(reading.toUser, specific.permissionDecisionReason);
  }
  if (event === "PreToolUse" && isObject(specific.updatedInput)) {
    reading.updatedInput = specific.updatedInput;
  }

  const stopsFirst = event.endsWith("Stop") || reading.verdict !== "block";
  if (output.continue === false && stopsFirst) {
    reading.verdict = "stop";
    say(reading.toUser, output.stopReason);
  }
}

function readExit(
  { source: { agent }, event }: Handler,
  { exitCode, stderr, timedOut }: Finished,
  spec: EventSpec,
  reading: Reading,
  block: (reason: unknown) => void,
): void {
  const said = stderr.trim();
  if (exitCode === 0) return;
  if (exitCode !== 2) {
    const exit = exitCode === undefined ? "did not finish" : `exit ${exitCode}`;
    const ending = timedOut ? "timed out" : exit;
    const line = said.split("\n").find((text) => /error/i.test(text)) ?? said.split("\n")[0];
    reading.failure ??= line ? `${ending}: ${line}` : ending;
  } else if (!spec.blocks && !spec.feedsBack) {
    reading.traps.push(`Exit 2 cannot block ${event}.`);
    if (said) reading.toUser.push(said);
  } else if (agent.name === "codex" && !said) {
    reading.failure = "exit 2 with nothing on stderr";
    reading.traps.push("In Codex, exit 2 blocks only with a reason on stderr.");
  } else {
    if (!said) reading.traps.push("With exit 2, the reason is read from stderr, which is empty.");
    if (/can(?:not|'t) open/.test(said)) {
      reading.traps.push("sh and Python exit 2 for a missing script, which blocks every time.");
    }
    reading.failure = undefined;
    block(said);
  }
}

import { isObject, type JsonObject, parseObject } from "../../base/json.ts";
import { type Handler, specOf } from "../../settings/source.ts";
import {
  block,
  emptyReading,
  type Finished,
  failureOf,
  type Reading,
  say,
  TEXT_AROUND_JSON,
  VERDICTS,
} from "../reading.ts";
import type { Simulator } from "../simulator.ts";
import { payload } from "./payload.ts";
import { ownSpelling, SECOND_SPELLINGS, vocabulary } from "./vocabulary.ts";

function nestedIn({ hookSpecificOutput }: JsonObject): JsonObject {
  return isObject(hookSpecificOutput) ? hookSpecificOutput : {};
}

/** The part of an answer that holds the decision about a call. */
function decisionIn(reading: Reading, { event }: Handler, output: JsonObject): JsonObject {
  const nested = nestedIn(output);
  if (output.decision === "block" && !output.permissionDecision) {
    reading.traps.push(`"decision" does nothing on ${event}. Use "permissionDecision": "deny".`);
  }
  if (!nested.permissionDecision) return output;
  if (event === "PreToolUse") return nested;
  reading.traps.push(
    `hookSpecificOutput is ignored under "${event}". Put its keys at the top level.`,
  );
  return output;
}

/** Before a tool, any exit but 0 denies the call. Only a timeout does not. */
function readBeforeTool(
  reading: Reading,
  handler: Handler,
  run: Finished,
  output: JsonObject,
): void {
  if (run.exitCode === 0) {
    const {
      permissionDecision,
      permissionDecisionReason: reason,
      modifiedArgs,
    } = decisionIn(reading, handler, output);
    if (permissionDecision === "deny") block(reading, reason);
    else {
      reading.verdict =
        VERDICTS.slice(0, 3).find((verdict) => verdict === permissionDecision) ?? "pass";
      if (reading.verdict === "ask") say(reading.toUser, reason);
      say(reading.toModel, output.additionalContext);
    }
    if (isObject(modifiedArgs)) reading.updatedInput = modifiedArgs;
  } else if (run.exitCode === 2) {
    const reason = output.hookSpecificOutput ? undefined : output.permissionDecisionReason;
    block(reading, reason ?? "hook exited with code 2");
    if (!reason)
      reading.traps.push(
        'With exit 2, the model gets a reason only from a top-level "permissionDecisionReason".',
      );
  } else {
    reading.failure = failureOf(run);
    if (run.timedOut) return;
    block(reading, "hook errored");
    reading.traps.push("Copilot CLI denies the call whenever this hook fails.");
  }
}

function readOther(reading: Reading, handler: Handler, run: Finished, output: JsonObject): void {
  const { role, takesContext, blocks, feedsBack } = specOf(handler);
  if (role === "permission" && (run.exitCode === 2 || output.behavior === "deny")) {
    block(reading, output.message);
  } else if (run.exitCode === 2) {
    say(reading.toUser, run.stderr.trim());
    reading.traps.push(`In Copilot CLI, exit 2 does not block ${handler.event}.`);
  } else if (run.exitCode !== 0) reading.failure = failureOf(run);
  else if (output.decision === "block" && (blocks || feedsBack)) block(reading, output.reason);
  else if (role === "permission" && output.behavior === "allow") reading.verdict = "allow";
  else if (takesContext) {
    say(reading.toModel, output.additionalContext);
    if (nestedIn(output).additionalContext && !output.additionalContext) {
      reading.traps.push("Copilot CLI reads additionalContext only at the top level.");
    }
  }
}

function readAnswer(handler: Handler, run: Finished): Reading {
  const reading = emptyReading();
  const output = parseObject(run.stdout.trim());
  if (!output && /\{\s*"(?:permissionDecision|decision|additionalContext)"/.test(run.stdout)) {
    reading.traps.push(TEXT_AROUND_JSON);
  }
  const read = specOf(handler).role === "before-tool" ? readBeforeTool : readOther;
  read(reading, handler, run, output ?? {});
  if (reading.failure) reading.toUser.push(`Hook error: ${reading.failure}`);
  return reading;
}

export const copilotSimulator: Simulator = {
  payload,
  readAnswer,

  firesWith({ event }) {
    const own = ownSpelling(event);
    return [own, SECOND_SPELLINGS[own] ?? own];
  },

  matched(_event, { toolName, tool_name }) {
    const name = toolName ?? tool_name;
    if (typeof name !== "string") return undefined;
    return (
      Object.keys(vocabulary.tools).find((tool) => vocabulary.tools[tool]?.includes(name)) ?? name
    );
  },

  skipsRest: (handler, { verdict }) =>
    verdict === "block" && specOf(handler).role === "before-tool",
};

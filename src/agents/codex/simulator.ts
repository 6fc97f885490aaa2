import { randomUUID } from "node:crypto";
import { relative, resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { singleQuoted } from "../../base/text.ts";
import { specOf } from "../../settings/source.ts";
import {
  misshapen,
  type Rejection,
  settle,
  takeExit,
  takeJson,
  takeText,
} from "../claude/answer.ts";
import { payloadWith } from "../claude/payload.ts";
import { emptyReading } from "../reading.ts";
import { type Sample, type Simulator, samplePatch } from "../simulator.ts";
import { review } from "./trust.ts";
import { events } from "./vocabulary.ts";

const DECIDING = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop", "SubagentStop"];
const SPECIFIC_KEYS: Record<string, string[]> = {
  PreToolUse: ["permissionDecision", "permissionDecisionReason", "updatedInput"],
  PostToolUse: ["updatedMCPToolOutput"],
  PermissionRequest: ["decision"],
};

function callFor({ trial, cwd, output = "" }: Sample): JsonObject {
  if (!("write" in trial)) {
    // Codex has no tool for reading. Its models use the shell.
    const command = "bash" in trial ? trial.bash : `cat -- ${singleQuoted(trial.read)}`;
    return { tool_name: "Bash", tool_input: { command }, tool_response: output };
  }
  const file = forwardSlashes(relative(cwd, resolve(cwd, trial.write)));
  return {
    tool_name: "apply_patch",
    tool_input: {
      command: samplePatch(file),
    },
    tool_response: `Success. Updated the following files:\nA ${file}\n`,
  };
}

const strayKey: Rejection = (handler, output, specific) => {
  const { event } = handler;
  const specificKeys = [
    ...(SPECIFIC_KEYS[event] ?? []),
    ...(specOf(handler).takesContext ? ["additionalContext"] : []),
  ];
  const topKeys = [
    ...["continue", "stopReason", "suppressOutput", "systemMessage"],
    ...(DECIDING.includes(event) ? ["decision", "reason"] : []),
    ...(specificKeys.length > 0 ? ["hookSpecificOutput"] : []),
  ];
  const stray =
    Object.keys(output).find((key) => !topKeys.includes(key)) ??
    Object.keys(specific).find((key) => key !== "hookEventName" && !specificKeys.includes(key));
  return stray && `Codex does not take ${JSON.stringify(stray)} there`;
};

const strayValue: Rejection = (handler, output, specific) => {
  const { event } = handler;
  const onTool = specOf(handler).matches === "tool_name";
  const { permissionDecision: permission, permissionDecisionReason, updatedInput } = specific;
  if (onTool && output.suppressOutput) return `Codex does not take "suppressOutput" on ${event}`;
  if (onTool && event !== "PostToolUse" && output.continue === false) {
    return `Codex does not take "continue": false on ${event}`;
  }
  if (output.decision !== undefined && output.decision !== "block") {
    return `"decision" must be "block"`;
  }
  if (output.decision && !output.reason) return "a block needs a reason";
  if (permission === "deny") {
    return permissionDecisionReason ? undefined : "a denial needs a reason";
  }
  if (permission === undefined || (permission === "allow" && updatedInput)) return undefined;
  return `Codex does not take "permissionDecision": ${JSON.stringify(permission)}`;
};

const rejection: Rejection = (handler, output, specific) => {
  const given = Object.fromEntries(Object.entries(output).filter(([, value]) => value !== null));
  return (
    misshapen(handler, given) ??
    strayKey(handler, output, specific) ??
    strayValue(handler, given, specific)
  );
};

export const codexSimulator: Simulator = {
  payload: (sample) => ({
    ...payloadWith(sample, events[sample.event] ?? {}, callFor(sample)),
    turn_id: randomUUID(),
    model: "test",
  }),

  passesOver: (_workspace, handler, _payload, sources) =>
    review.trustOf(handler, sources) === "disabled" ? "it is switched off in /hooks" : undefined,

  readAnswer(handler, run) {
    const reading = emptyReading();
    const { role, blocks, feedsBack } = specOf(handler);
    const text = run.exitCode === 0 ? run.stdout.trim() : "";
    if (/^[{[]/.test(text)) takeJson(reading, handler, text, rejection);
    else if (text) {
      takeText(reading, handler, run);
      if (role === "stop") reading.failure = `Codex takes no plain text on ${handler.event}`;
    }
    if (run.exitCode === 2 && (blocks || feedsBack) && !run.stderr.trim()) {
      reading.failure = "exit 2 with nothing on stderr";
      reading.traps.push("In Codex, exit 2 blocks only with a reason on stderr.");
    } else takeExit(reading, handler, run);
    return settle(reading, handler, run);
  },

  notes: (_workspace, handlers, sources) =>
    handlers.some((handler) => review.trustOf(handler, sources) !== "trusted")
      ? ["Codex itself skips these hooks until you trust them in /hooks."]
      : [],
};

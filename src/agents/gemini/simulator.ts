import { devNull } from "node:os";
import { resolve } from "node:path";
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
} from "../reading.ts";
import { SAMPLE_TEXT, type Sample, type Simulator } from "../simulator.ts";
import { events } from "./vocabulary.ts";

const PROMPT = "Say hello.";
const REQUEST = { model: "test", messages: [{ role: "user", content: PROMPT }], config: {} };

/** The fields that each event adds, besides a tool call and the field that matchers see. */
const SAMPLES: Record<string, JsonObject> = {
  BeforeAgent: { prompt: PROMPT },
  AfterAgent: { prompt: PROMPT, prompt_response: "Done.", stop_hook_active: false },
  Notification: {
    notification_type: "ToolPermission",
    message: "Tool Confirm Shell Command requires execution",
    details: { type: "exec", title: "Confirm Shell Command", command: "echo hello" },
  },
  BeforeModel: { llm_request: REQUEST },
  AfterModel: { llm_request: REQUEST, llm_response: { text: "Done.", candidates: [] } },
  BeforeToolSelection: { llm_request: REQUEST },
};

function callFor({ trial, cwd, output = "" }: Sample): JsonObject {
  const content = `${SAMPLE_TEXT}\n`;
  const tool_response = { llmContent: output, returnDisplay: output };
  if ("bash" in trial) {
    return { tool_name: "run_shell_command", tool_input: { command: trial.bash }, tool_response };
  }
  if ("read" in trial) {
    const tool_input = { file_path: resolve(cwd, trial.read) };
    return { tool_name: "read_file", tool_input, tool_response };
  }
  const filePath = resolve(cwd, trial.write);
  return {
    tool_name: "write_file",
    tool_input: { file_path: filePath, content },
    tool_response: { ...tool_response, returnDisplay: { filePath, newContent: content } },
  };
}

function payload(sample: Sample): JsonObject {
  const { event, cwd, project, session } = sample;
  const { matches, values } = events[event] ?? {};
  const { tool_response, ...call } = callFor(sample);
  // The session stays in the project's root. A command elsewhere names its folder.
  if ("bash" in sample.trial && cwd !== project)
    call.tool_input = { command: sample.trial.bash, dir_path: cwd };
  return {
    session_id: session,
    transcript_path: devNull,
    cwd: project,
    hook_event_name: event,
    timestamp: new Date().toISOString(),
    ...(matches && values ? { [matches]: values[0] } : {}),
    ...(matches === "tool_name" ? call : {}),
    ...(event === "AfterTool" ? { tool_response } : {}),
    ...SAMPLES[event],
  };
}

function blockOn(reading: Reading, handler: Handler, reason: unknown): void {
  const { role, blocks, feedsBack } = specOf(handler);
  if (blocks || feedsBack)
    block(reading, reason, role === "prompt" ? reading.toUser : reading.toModel);
  else reading.traps.push(`No hook can block ${handler.event}.`);
}

function takeJson(reading: Reading, handler: Handler, output: JsonObject): void {
  const { role, takesContext } = specOf(handler);
  const specific = isObject(output.hookSpecificOutput) ? output.hookSpecificOutput : {};
  say(reading.toUser, output.systemMessage);
  if (output.decision === "deny" || output.decision === "block")
    blockOn(reading, handler, output.reason);
  else if (output.decision === "ask" && role === "before-tool") {
    reading.verdict = "ask";
    reading.traps.push("With no terminal to ask in, Gemini CLI waits forever.");
  } else if (specific.permissionDecision ?? output.permissionDecision) {
    reading.traps.push('Gemini CLI ignores permissionDecision. It reads "decision" and "reason".');
  }
  if (takesContext && reading.verdict !== "block") say(reading.toModel, specific.additionalContext);
  if (role === "before-tool" && isObject(specific.tool_input))
    reading.updatedInput = specific.tool_input;
  if (output.continue === false) {
    reading.verdict = "stop";
    say(reading.toUser, output.stopReason);
  }
}

function takeText(
  reading: Reading,
  handler: Handler,
  text: string,
  { exitCode = 0 }: Finished,
): void {
  if (/\{\s*"(?:decision|hookSpecificOutput|continue)"/.test(text))
    reading.traps.push(TEXT_AROUND_JSON);
  if (exitCode === 0) say(reading.toUser, text);
  else if (exitCode === 1) {
    if (specOf(handler).blocks) reading.traps.push("Exit 1 does not block. Exit 2 does.");
  } else {
    if (exitCode !== 2)
      reading.traps.push(`In Gemini CLI, exit ${exitCode} blocks as exit 2 does.`);
    blockOn(reading, handler, text);
  }
}

function readAnswer(handler: Handler, run: Finished): Reading {
  const reading = emptyReading();
  const text = run.timedOut ? "" : run.stdout.trim() || run.stderr.trim();
  const output = parseObject(text);
  if (output) takeJson(reading, handler, output);
  else if (text) takeText(reading, handler, text, run);

  if (run.exitCode === 0 || reading.verdict !== "pass") return reading;
  reading.failure = failureOf(run);
  reading.toUser.push(`Hook error: ${reading.failure}`);
  if (run.exitCode === 2 && specOf(handler).blocks) {
    reading.traps.push(
      output
        ? "With JSON on stdout, only the JSON counts, and not exit 2."
        : "In Gemini CLI, exit 2 blocks only with a reason.",
    );
  }
  return reading;
}

export const geminiSimulator: Simulator = { payload, readAnswer };

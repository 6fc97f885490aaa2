import { basename, resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import { isSettings } from "../../settings/source.ts";
import { emptyReading } from "../reading.ts";
import { SAMPLE_TEXT, type Sample, type Simulator } from "../simulator.ts";
import { misshapen, type Rejection, settle, takeExit, takeJson, takeText } from "./answer.ts";
import { conditionHolds } from "./condition.ts";
import { deniedBySettings } from "./deny-rules.ts";
import { payloadWith } from "./payload.ts";
import { events } from "./vocabulary.ts";

const SETS_ENVIRONMENT = ["SessionStart", "Setup", "CwdChanged", "FileChanged"];

function callFor({ trial, cwd, output = "" }: Sample): JsonObject {
  if ("bash" in trial) {
    const tool_response = { stdout: output, stderr: "", interrupted: false, isImage: false };
    return { tool_name: "Bash", tool_input: { command: trial.bash }, tool_response };
  }
  const content = `${SAMPLE_TEXT}\n`;
  if ("read" in trial) {
    const file_path = resolve(cwd, trial.read);
    const tool_response = { type: "text", file: { filePath: file_path, content } };
    return { tool_name: "Read", tool_input: { file_path }, tool_response };
  }
  const file_path = resolve(cwd, trial.write);
  const tool_response = { type: "create", filePath: file_path, content };
  return { tool_name: "Write", tool_input: { file_path, content }, tool_response };
}

const rejection: Rejection = (handler, output, { permissionDecision }) => {
  const shape = misshapen(handler, output);
  if (shape) return shape;
  if (![undefined, "block", "approve"].includes(output.decision as string)) {
    return `"decision" must be "block" or "approve"`;
  }
  return [undefined, "allow", "deny", "ask", "defer"].includes(permissionDecision as string)
    ? undefined
    : `"permissionDecision" must be "allow", "deny", "ask" or "defer"`;
};

export const claudeSimulator: Simulator = {
  payload: (sample) => payloadWith(sample, events[sample.event] ?? {}, callFor(sample)),

  matched: (event, { file_path }) =>
    event === "FileChanged" ? basename(String(file_path)) : undefined,

  passesOver(workspace, handler, payload) {
    const { source, fields } = handler;
    if (!conditionHolds(workspace, handler, payload)) {
      return `"if": ${JSON.stringify(fields.if)} does not hold`;
    }
    const written = JSON.stringify([fields.command, fields.args]);
    return isSettings(source) && written.includes("${CLAUDE_PLUGIN_ROOT}")
      ? "only a plugin's hook may name ${CLAUDE_PLUGIN_ROOT}"
      : undefined;
  },

  scratchPaths: ({ event, source }) => ({
    ...(SETS_ENVIRONMENT.includes(event) && { CLAUDE_ENV_FILE: "file" }),
    ...(source.pluginRoot && { CLAUDE_PLUGIN_DATA: "folder" }),
  }),

  refusal: deniedBySettings,

  readAnswer(handler, run) {
    const reading = emptyReading();
    const text = run.exitCode === undefined ? "" : run.stdout.trim();
    if (text.startsWith("{") && text.endsWith("}")) takeJson(reading, handler, text, rejection);
    else if (text) takeText(reading, handler, run);
    takeExit(reading, handler, run);
    return settle(reading, handler, run);
  },
};

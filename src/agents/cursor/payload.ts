import { resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import { SAMPLE_TEXT, type Sample } from "../simulator.ts";

interface Call {
  tool_name: string;
  tool_input: JsonObject;
  /** The events that fire for this tool alone. */
  before?: string;
  after?: string;
}

const CONTENT = `${SAMPLE_TEXT}\n`;
const STOP = { status: "completed", loop_count: 0 };
const MCP = { tool_name: "example", tool_input: "{}", mcp_server_name: "example" };

export function callFor({ trial, cwd }: Sample): Call {
  if ("bash" in trial) {
    const tool_input = { command: trial.bash, working_directory: cwd };
    return {
      tool_name: "Shell",
      tool_input,
      before: "beforeShellExecution",
      after: "afterShellExecution",
    };
  }
  if ("read" in trial) {
    return {
      tool_name: "Read",
      tool_input: { file_path: resolve(cwd, trial.read) },
      before: "beforeReadFile",
    };
  }
  const tool_input = { file_path: resolve(cwd, trial.write), content: CONTENT };
  return { tool_name: "Write", tool_input, after: "afterFileEdit" };
}

function fieldsOf(sample: Sample): JsonObject | undefined {
  const { cwd, output = "" } = sample;
  const { tool_name, tool_input } = callFor(sample);
  const { command = "echo hello", file_path = resolve(cwd, "notes.txt") } = tool_input;
  const call = { tool_name, tool_input, tool_use_id: "test-call", cwd };
  const [read, edit] = [
    { file_path, content: CONTENT },
    { file_path, edits: [{ old_string: "", new_string: CONTENT }] },
  ];
  const byEvent: Record<string, JsonObject> = {
    preToolUse: call,
    postToolUse: {
      ...call,
      tool_output: JSON.stringify({ exitCode: 0, stdout: output }),
      duration: 1,
    },
    postToolUseFailure: { ...call, error_message: "The tool failed", failure_type: "error" },
    beforeShellExecution: { command, cwd, sandbox: false },
    afterShellExecution: { command, output, duration: 1, sandbox: false },
    beforeMCPExecution: MCP,
    afterMCPExecution: { ...MCP, result_json: "{}" },
    beforeReadFile: read,
    beforeTabFileRead: read,
    afterFileEdit: edit,
    afterTabFileEdit: edit,
    beforeSubmitPrompt: { prompt: "Say hello.", attachments: [] },
    stop: STOP,
    subagentStart: { subagent_type: "explore", task: "Look around." },
    subagentStop: { subagent_type: "explore", ...STOP },
    sessionStart: { is_background_agent: false, composer_mode: "agent" },
    sessionEnd: { reason: "completed" },
    preCompact: { trigger: "manual" },
    afterAgentResponse: { text: "Done." },
    afterAgentThought: { text: "Thinking." },
  };
  return byEvent[sample.event];
}

export function payload(sample: Sample): JsonObject {
  const { event, project, session } = sample;
  return {
    conversation_id: session,
    generation_id: "test-generation",
    session_id: session,
    model: "test",
    hook_event_name: event,
    cursor_version: "test",
    workspace_roots: [project],
    user_email: null,
    transcript_path: null,
    ...fieldsOf(sample),
  };
}

import { devNull } from "node:os";
import { resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import { SAMPLE_TEXT, type Sample } from "../simulator.ts";
import { ownSpelling, vocabulary } from "./vocabulary.ts";

const PROMPT = "Say hello.";
const STOP = { transcriptPath: devNull, stopReason: "end_turn", stop_hook_active: false };

/** The fields that each event adds, besides a tool call. */
const SAMPLES: Record<string, JsonObject> = {
  sessionStart: { source: "new", initialPrompt: PROMPT },
  sessionEnd: { reason: "complete" },
  userPromptSubmitted: { prompt: PROMPT },
  userPromptTransformed: { prompt: PROMPT, transformedPrompt: PROMPT },
  postToolUseFailure: { error: "The tool failed" },
  agentStop: STOP,
  subagentStart: { agentName: "explore", transcriptPath: devNull },
  subagentStop: { agentName: "explore", ...STOP },
  preCompact: { trigger: "manual", transcriptPath: devNull },
  errorOccurred: { error: { message: "The request failed" }, errorContext: "model_call" },
  notification: {
    hook_event_name: "Notification",
    notification_type: "permission_prompt",
    title: "Permission needed",
    message: "Run command: echo hello",
  },
};

function callFor({
  trial,
  cwd,
  output = "",
}: Sample): [tool: string, args: JsonObject, result: string] {
  if ("bash" in trial) {
    const shell = process.platform === "win32" ? "powershell" : "bash";
    const args = { command: trial.bash, description: "Sent by hookkit test" };
    return [shell, args, `${output}<shellId: 0 completed with exit code 0>`];
  }
  if ("read" in trial) return ["view", { path: resolve(cwd, trial.read) }, SAMPLE_TEXT];
  const path = resolve(cwd, trial.write);
  return ["create", { path, file_text: `${SAMPLE_TEXT}\n` }, `Created file ${path}`];
}

function snakeCased(fields: JsonObject): JsonObject {
  const snake = (key: string): string => key.replace(/[A-Z]/g, "_$&").toLowerCase();
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [snake(key), value]));
}

export function payload(sample: Sample): JsonObject {
  const { event, cwd, session } = sample;
  const own = ownSpelling(event);
  const [toolName, toolArgs, textResultForLlm] = callFor(sample);
  const fields = { sessionId: session, timestamp: Date.now(), cwd, ...SAMPLES[own] };
  // These two events two have one payload for both spellings.
  if (own === "notification") return fields;
  if (own === "permissionRequest")
    return { hookName: own, ...fields, toolName, toolInput: toolArgs };

  const onTool = own.includes("ToolUse");
  const result = own === "postToolUse" && { resultType: "success", textResultForLlm };
  if (own === event)
    return {
      ...fields,
      ...(onTool && { toolName, toolArgs }),
      ...(result && { toolResult: result }),
    };
  return {
    hook_event_name: event,
    ...snakeCased(fields),
    timestamp: new Date().toISOString(),
    ...(onTool && { tool_name: vocabulary.tools[toolName]?.[0], tool_input: toolArgs }),
    ...(result && { tool_result: snakeCased(result) }),
  };
}

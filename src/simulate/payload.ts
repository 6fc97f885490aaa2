import { randomUUID } from "node:crypto";
import { devNull } from "node:os";
import { relative, resolve } from "node:path";
import type { Trial } from "../../recipes/recipe.ts";
import type { AgentName } from "../agents/agent.ts";
import { type Agent, eventOf } from "../agents/agent.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { forwardSlashes } from "../base/paths.ts";

const CONTENT = "Written by hookkit test.";
const STOP = { stop_hook_active: false, last_assistant_message: "Done." };
const SUBAGENT = { agent_id: "test-agent", agent_type: "general-purpose" };

/** The fields that each event adds, besides a tool call and the field that matchers see. */
const SAMPLES: Record<string, (cwd: string) => JsonObject> = {
  Notification: () => ({ message: "Claude needs your permission" }),
  UserPromptSubmit: () => ({ prompt: "Say hello." }),
  UserPromptExpansion: () => ({ command_name: "review", prompt: "/review" }),
  PostToolUseFailure: () => ({ error: "Exit code 1", is_interrupt: false }),
  PostToolBatch: () => ({ tool_calls: [] }),
  Stop: () => STOP,
  SubagentStart: () => SUBAGENT,
  SubagentStop: () => ({ ...SUBAGENT, ...STOP }),
  CwdChanged: (cwd) => ({ old_cwd: cwd, new_cwd: cwd }),
  FileChanged: (cwd) => ({ file_path: resolve(cwd, ".envrc"), event: "change" }),
};

/** Each agent's call for writing a file, and its tools' responses. */
const TOOLS: Record<AgentName, (trial: Trial, cwd: string) => JsonObject> = {
  claude(trial, cwd) {
    if ("bash" in trial) {
      const tool_response = { stdout: "", stderr: "", interrupted: false, isImage: false };
      return { tool_name: "Bash", tool_input: { command: trial.bash }, tool_response };
    }
    const file_path = resolve(cwd, trial.write);
    const content = `${CONTENT}\n`;
    const tool_response = { type: "create", filePath: file_path, content };
    return { tool_name: "Write", tool_input: { file_path, content }, tool_response };
  },
  codex(trial, cwd) {
    if ("bash" in trial) {
      return { tool_name: "Bash", tool_input: { command: trial.bash }, tool_response: "" };
    }
    const file = forwardSlashes(relative(cwd, resolve(cwd, trial.write)));
    return {
      tool_name: "apply_patch",
      tool_input: { command: `*** Begin Patch\n*** Add File: ${file}\n+${CONTENT}\n*** End Patch` },
      tool_response: `Success. Updated the following files:\nA ${file}\n`,
    };
  },
};

/** An event as the agent would send it. */
export function samplePayload(agent: Agent, event: string, cwd: string, trial?: Trial): JsonObject {
  const { matches, values } = eventOf(agent, event) ?? {};
  const { tool_response, ...call } = TOOLS[agent.name](trial ?? { bash: "echo hello" }, cwd);
  return {
    session_id: randomUUID(),
    transcript_path: devNull,
    cwd,
    permission_mode: "default",
    hook_event_name: event,
    ...(agent.name === "codex" ? { turn_id: randomUUID(), model: "test" } : {}),
    ...(matches ? { [matches]: values?.[0] ?? "test" } : {}),
    ...(matches === "tool_name" ? { ...call, tool_use_id: "test-call" } : {}),
    ...(event === "PostToolUse" ? { tool_response } : {}),
    ...SAMPLES[event]?.(cwd),
  };
}

/** Lays the user's fields over a sample. Objects merge, unless they belong to another tool. */
export function overlay(sample: JsonObject, own: JsonObject): JsonObject {
  const sameTool = (own.tool_name ?? sample.tool_name) === sample.tool_name;
  const base = sameTool ? sample : { ...sample, tool_input: {} };
  const merged = Object.entries(own).map(([key, value]) => {
    const under = base[key];
    return [key, isObject(under) && isObject(value) ? { ...under, ...value } : value];
  });
  return { ...base, ...Object.fromEntries(merged) };
}

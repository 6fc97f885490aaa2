import { devNull } from "node:os";
import { resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import type { EventSpec } from "../../settings/vocabulary.ts";
import type { Sample } from "../simulator.ts";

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

/** An event in Claude Code's form, which Codex shares. `call` has the tool's name, input and response. */
export function payloadWith(
  { event, cwd, session }: Sample,
  { matches, values }: EventSpec,
  { tool_response, ...call }: JsonObject,
): JsonObject {
  return {
    session_id: session,
    transcript_path: devNull,
    cwd,
    permission_mode: "default",
    hook_event_name: event,
    ...(matches ? { [matches]: values?.[0] ?? "test" } : {}),
    ...(matches === "tool_name" ? { ...call, tool_use_id: "test-call" } : {}),
    ...(event === "PostToolUse" ? { tool_response } : {}),
    ...SAMPLES[event]?.(cwd),
  };
}

import type { Effect } from "../../base/effect.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { Answer, HookEvent } from "../event.ts";

// The part of the protocol that Codex took over from Claude Code.

const READS_ONLY =
  /^(?:Read|NotebookRead|Grep|Glob|LS)$|__(?:read|get|list|search|view)[^_]*(?:_|$)/;

export function textField(from: JsonObject, key: string): string | undefined {
  const value = from[key];
  if (value === undefined || typeof value === "string") return value;
  throw new Error(`the event's "${key}" is not a string`);
}

export function toolInput(payload: JsonObject): JsonObject {
  const { tool_input: input = {} } = payload;
  if (isObject(input)) return input;
  throw new Error(`the event's "tool_input" is not an object`);
}

function namedFiles(tool: string, input: JsonObject): Effect[] {
  if (READS_ONLY.test(tool)) return [];
  return ["file_path", "notebook_path"]
    .flatMap((key) => textField(input, key)?.trim() || [])
    .map((path) => ({ action: "write", path }));
}

export function commonEvent(payload: JsonObject, shellTools: string[]): HookEvent {
  const name = textField(payload, "hook_event_name");
  const tool = textField(payload, "tool_name");
  const input = toolInput(payload);
  const text = shellTools.includes(tool ?? "Bash") ? textField(input, "command") : undefined;
  const said = payload.message ?? payload.last_assistant_message;
  return {
    name,
    cwd: textField(payload, "cwd") || process.cwd(),
    session: textField(payload, "session_id"),
    command:
      text === undefined
        ? undefined
        : { text, dialect: tool === "PowerShell" ? "powershell" : "posix" },
    edits: namedFiles(tool ?? "", input),
    ok: undefined,
    message: typeof said === "string" ? said : undefined,
    prompted: name === "UserPromptSubmit",
    continuing: payload.stop_hook_active === true,
    planning: payload.permission_mode === "plan",
  };
}

export function commonOutput({ kind, text }: Answer, hookEventName: string): JsonObject {
  switch (kind) {
    case "deny":
    case "ask":
      return {
        hookSpecificOutput: {
          hookEventName,
          permissionDecision: kind,
          permissionDecisionReason: text,
        },
      };
    case "keep-going":
      return { decision: "block", reason: text };
    case "context":
      return { hookSpecificOutput: { hookEventName, additionalContext: text } };
    case "tell-user":
      return { systemMessage: text };
    case "terminal":
      return { terminalSequence: text };
  }
}

import type { Answer, Call, HookEvent, Moment, Surroundings, Waiting } from "../api.ts";
import { attempt } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { patchEffects, patchedText } from "../base/patch.ts";
import { objectField, requiredText, textField, textIfAny } from "./payload.ts";
import { requestFor } from "./request.ts";

// The hook protocol that began with Claude Code, as far as other agents took it over.

type Without<Each, Keys extends PropertyKey> = Each extends unknown ? Omit<Each, Keys> : never;

/** What is particular to one kind of call. */
export type CallDetails = Without<Call, "cwd" | "session" | "transcript" | "inSubagent" | "ok">;
export type CallReader = (input: JsonObject, tool: string) => CallDetails;

/** The event of each moment. */
export const EVENT_NAMES: Record<Moment, string> = {
  before: "PreToolUse",
  after: "PostToolUse",
  sessionStart: "SessionStart",
  prompt: "UserPromptSubmit",
  stop: "Stop",
  waiting: "Notification",
  sessionEnd: "SessionEnd",
};

const MOMENTS = new Map<unknown, Moment>([
  ...Object.entries(EVENT_NAMES).map(([moment, name]) => [name, moment as Moment] as const),
  ["PostToolUseFailure", "after"],
  ["SubagentStop", "stop"],
  ["PermissionRequest", "waiting"],
]);

const ONLY_READS = /^(?:NotebookRead|Glob|LS)$|__(?:read|get|list|search|view)[^_]*(?:_|$)/;

export function momentOf(payload: JsonObject): Moment | undefined {
  return MOMENTS.get(payload.hook_event_name);
}

/** For a shell tool that has one name on every system, and is PowerShell on Windows. */
export const readSystemShell: CallReader = (input) => ({
  kind: "shell",
  command: requiredText(input, "command"),
  dialect: process.platform === "win32" ? "powershell" : "posix",
});

/** An edit in the patch format of OpenAI's models. */
export function patchCall(patch: string): CallDetails {
  return {
    kind: "edit",
    edits: patchEffects(patch),
    textAfter: (path, before) => patchedText(patch, path, before),
  };
}

/** A tool with no reader of its own is an edit if it names a file, as MCP tools do. */
export const readAnyTool: CallReader = (input, tool) => {
  const paths = ["file_path", "notebook_path"].flatMap(
    (key) => textField(input, key)?.trim() || [],
  );
  if (paths.length === 0 || ONLY_READS.test(tool)) return { kind: "other" };
  const edits = paths.map((path) => ({ action: "write", path }) as const);
  return { kind: "edit", edits, textAfter: () => undefined };
};

export function readEvent(
  payload: JsonObject,
  moment: Moment,
  { cwd }: Surroundings,
  readers: ReadonlyMap<string, CallReader>,
): HookEvent {
  const occasion = {
    cwd: textField(payload, "cwd") || cwd,
    session: textField(payload, "session_id"),
    transcript: textIfAny(payload.transcript_path),
    inSubagent: payload.agent_id !== undefined,
  };
  const message = textIfAny(payload.message ?? payload.last_assistant_message);
  switch (moment) {
    case "before":
    case "after":
      return {
        ...occasion,
        ...readCall(payload, readers),
        ok: undefined,
        id: textIfAny(payload.tool_use_id),
        partOf: textIfAny(payload.parent_tool_use_id),
      };
    case "sessionStart":
      return {
        ...occasion,
        kind: moment,
        resumed: /^(?:resume|compact|fork)$/.test(`${payload.source}`),
      };
    case "prompt":
      return { ...occasion, kind: moment, text: textIfAny(payload.prompt) };
    case "stop":
      return {
        ...occasion,
        kind: moment,
        message,
        continuing: payload.stop_hook_active === true,
        planning: payload.permission_mode === "plan",
        busy: [payload.background_tasks].flat().some(isRunning),
      };
    case "waiting":
      return { ...occasion, kind: moment, message, ...readWait(payload, readers) };
    case "sessionEnd":
      return { ...occasion, kind: moment };
  }
}

function readWait(payload: JsonObject, readers: ReadonlyMap<string, CallReader>): Partial<Waiting> {
  const { tool_name: tool, tool_input: input, notification_type: type } = payload;
  if (typeof tool !== "string" || !isObject(input)) {
    return { idle: type === "idle_prompt", reminder: type === "permission_prompt" };
  }
  return { request: attempt(() => requestFor(readCall(payload, readers), tool, input)) };
}

function isRunning(task: unknown): boolean {
  return isObject(task) && task.status === "running";
}

function readCall(payload: JsonObject, readers: ReadonlyMap<string, CallReader>): CallDetails {
  const input = objectField(payload, "tool_input");
  // People who try a script by hand give it only the input.
  const tool = textField(payload, "tool_name") ?? ("command" in input ? "Bash" : undefined);
  const details = (readers.get(tool ?? "") ?? readAnyTool)(input, tool ?? "");
  if (tool === undefined && details.kind === "other") throw new Error("the event names no tool");
  return details;
}

export function outputFor(answer: Answer, payload: JsonObject, moment: Moment): JsonObject {
  const hookEventName = textIfAny(payload.hook_event_name) ?? EVENT_NAMES[moment];
  const { kind, text, toUser: systemMessage } = answer;
  switch (kind) {
    case "deny":
    case "ask": {
      const decision = { permissionDecision: kind, permissionDecisionReason: text };
      return { hookSpecificOutput: { hookEventName, ...decision }, systemMessage };
    }
    case "keep-going":
      return { decision: "block", reason: text, systemMessage };
    case "context":
      return { hookSpecificOutput: { hookEventName, additionalContext: text }, systemMessage };
    case "tell-user":
      return { systemMessage: text };
    case "terminal":
      return { terminalSequence: text, systemMessage };
  }
}

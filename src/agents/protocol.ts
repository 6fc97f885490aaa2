import { attempt } from "../base/errors.ts";
import { isObject, type JsonObject, objectIn, stringsIn } from "../base/json.ts";
import { patchEffects, patchedText } from "../base/patch.ts";
import { baseName } from "../base/paths.ts";
import type { Call, HookEvent, Moment, OtherCall, Waiting } from "./events.ts";
import { objectField, requiredText, textField, textIfAny } from "./payload.ts";
import type { Answer, HookEnvironment, Reply } from "./wire.ts";

// The hook protocol that began with Claude Code, as far as other agents took it over.

/** What matters of a call to the person who is asked about it. */
type RequestedCall =
  | { kind: "shell"; command: string }
  | { kind: "edit"; edits: { path: string }[] }
  | { kind: "read" | "search"; path: string }
  | { kind: "other" };

/** What an agent is asking the user, when it stops at a tool call. */
function requestFor(call: RequestedCall, tool: string, input: JsonObject): string {
  const [first] = [input.questions].flat();
  const question = isObject(first) ? textIfAny(first.question) : undefined;
  if (question) return question;
  switch (call.kind) {
    case "shell":
      return `Permission to run ${call.command}`;
    case "edit":
      return `Permission to edit ${call.edits.map(({ path }) => baseName(path)).join(", ")}`;
    case "other":
      return "plan" in input ? "Approval of its plan" : `Permission to use ${tool}`;
    default:
      return `Permission to ${call.kind} ${call.path}`;
  }
}

type Without<Each, Keys extends PropertyKey> = Each extends unknown ? Omit<Each, Keys> : never;

/** What is particular to one kind of call. */
export type CallDetails = Without<Call, Exclude<keyof OtherCall, "kind">>;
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

const NEVER_ENDS =
  /(?:^|[\s:/])(?:dev|serve|server|http\.server|http-server|runserver|start|watch|preview|storybook|nodemon|uvicorn|gunicorn|ngrok|vite)(?:$|[\s:.;&])(?!\s*build)|--watch|\b(?:tail|logs) .{0,80}-[fF]\b|\btail -[fF]|\bcompose up\b|\b(?:flask|streamlit) run\b|\brails s\b/;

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
const readAnyTool: CallReader = (input, tool) => {
  const paths = ["file_path", "notebook_path"].flatMap(
    (key) => textIfAny(input[key])?.trim() || [],
  );
  if (paths.length === 0 || ONLY_READS.test(tool)) return { kind: "other" };
  const edits = paths.map((path) => ({ action: "write", path }) as const);
  return { kind: "edit", edits, textAfter: () => undefined };
};

export function readEvent(
  payload: JsonObject,
  moment: Moment,
  { cwd }: HookEnvironment,
  readers: ReadonlyMap<string, CallReader>,
): HookEvent {
  const base = {
    cwd: textField(payload, "cwd") || cwd,
    session: textField(payload, "session_id"),
    transcript: textIfAny(payload.transcript_path),
    inSubagent: payload.agent_id !== undefined,
    matched: textIfAny(payload.tool_name ?? payload.source ?? payload.notification_type),
  };
  const message = textIfAny(payload.message ?? payload.last_assistant_message);
  switch (moment) {
    case "before":
    case "after":
      return {
        ...base,
        ...readCall(payload, readers),
        ...(asksForBackground(payload) && { inBackground: true }),
        name: base.matched ?? "",
        input: objectIn(payload, "tool_input"),
        output: stringsIn(payload.tool_response ?? payload.error)
          .filter(Boolean)
          .join("\n"),
        canMask: true,
        ok: undefined,
        id: textIfAny(payload.tool_use_id),
        partOf: textIfAny(payload.parent_tool_use_id),
      };
    case "sessionStart":
      return {
        ...base,
        kind: moment,
        source: textIfAny(payload.source)?.replace(/^new$/, "startup") ?? "startup",
      };
    case "prompt":
      return { ...base, kind: moment, text: textIfAny(payload.prompt) ?? "" };
    case "stop":
      return {
        ...base,
        kind: moment,
        message,
        continuing: payload.stop_hook_active === true,
        planning: payload.permission_mode === "plan",
        contextSize: Number(objectIn(payload, "context_window").context_window_size) || undefined,
        busy: [payload.background_tasks].flat().some(isRunning),
      };
    case "waiting":
      return { ...base, kind: moment, message, ...readWait(payload, readers) };
    case "sessionEnd":
      return { ...base, kind: moment };
  }
}

function readWait(payload: JsonObject, readers: ReadonlyMap<string, CallReader>): Partial<Waiting> {
  const { tool_name: tool, tool_input: input, notification_type: type } = payload;
  if (typeof tool !== "string" || !isObject(input)) {
    return { idle: type === "idle_prompt", reminder: type === "permission_prompt" };
  }
  return { request: attempt(() => requestFor(readCall(payload, readers), tool, input)) };
}

function asksForBackground({ tool_name, tool_input: input }: JsonObject): boolean {
  if (!isObject(input)) return false;
  const flags = [
    input.run_in_background,
    input.is_background,
    input.isBackground,
    input.detach,
    input.mode === "async",
  ];
  return tool_name === "Monitor" || flags.includes(true);
}

function isRunning(task: unknown): boolean {
  return (
    isObject(task) &&
    task.status === "running" &&
    task.type !== "monitor" &&
    !NEVER_ENDS.test(textIfAny(task.command) ?? "")
  );
}

function readCall(payload: JsonObject, readers: ReadonlyMap<string, CallReader>): CallDetails {
  // Whatever an unknown tool is given, it must not be denied for that.
  const isUnknown = typeof payload.tool_name === "string" && !readers.has(payload.tool_name);
  const input = (isUnknown ? objectIn : objectField)(payload, "tool_input");
  // People who try a script by hand give it only the input.
  const tool = textField(payload, "tool_name") ?? ("command" in input ? "Bash" : undefined);
  const details = (readers.get(tool ?? "") ?? readAnyTool)(input, tool ?? "");
  if (tool === undefined && details.kind === "other") throw new Error("the event names no tool");
  return details;
}

export function outputFor(answer: Answer, payload: JsonObject, moment: Moment): JsonObject {
  const { deny, ask, keepGoing, tell, notice: systemMessage } = answer;
  const hookEventName = textIfAny(payload.hook_event_name) ?? EVENT_NAMES[moment];
  if (keepGoing) return { decision: "block", reason: keepGoing, systemMessage };
  const own = {
    ...((deny ?? ask) && {
      permissionDecision: deny ? "deny" : "ask",
      permissionDecisionReason: deny ?? ask,
    }),
    ...(tell && { additionalContext: tell }),
  };
  const hasOwn = Object.keys(own).length > 0;
  return { hookSpecificOutput: hasOwn ? { hookEventName, ...own } : undefined, systemMessage };
}

/** For an agent that takes a masked output only as the reason of a block. */
export function blockWithOutput(
  output: string,
  { mask, tell, notice }: Answer,
  caveat?: string,
): JsonObject {
  const note = "The tool ran, and was not blocked. This is its output, with secrets hidden:";
  const reason = [note, mask?.(output), caveat, tell].filter(Boolean).join("\n");
  return { decision: "block", reason, systemMessage: notice };
}

/** Leaves out an answer that says nothing. */
export function replyWith(stdout: JsonObject): Reply {
  return Object.values(stdout).some((value) => value !== undefined) ? { stdout } : {};
}

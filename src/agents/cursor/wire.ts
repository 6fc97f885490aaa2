import { join, resolve } from "node:path";
import type { Answer, Moment, Wire } from "../../api.ts";
import { attempt } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { requiredText, textIfAny } from "../payload.ts";
import { type CallReader, readEvent, readSystemShell } from "../protocol.ts";
import { FILE, watch } from "./watch.ts";

// From Cursor's documentation and from other people's captures. Where those do not settle a tool's
// fields, a call that lacks them passes.

const FOLDER = ".cursor";

/** Each event's moment and, for one that is about a single tool, that tool. */
const EVENTS = new Map<unknown, [Moment, string?]>([
  ["preToolUse", ["before"]],
  ["beforeShellExecution", ["before", "Shell"]],
  ["beforeReadFile", ["before", "Read"]],
  ["postToolUse", ["after"]],
  ["postToolUseFailure", ["after"]],
  ["afterShellExecution", ["after", "Shell"]],
  ["afterFileEdit", ["after", "Write"]],
  ["sessionStart", ["sessionStart"]],
  ["beforeSubmitPrompt", ["prompt"]],
  ["stop", ["stop"]],
  ["subagentStop", ["stop"]],
  ["sessionEnd", ["sessionEnd"]],
]);

function pathIn(input: JsonObject): string | undefined {
  return textIfAny(input.file_path ?? input.path);
}

const readers: Record<string, CallReader> = {
  Shell: readSystemShell,
  Write: (input) => ({
    kind: "edit",
    edits: [{ action: "write", path: pathIn(input) ?? requiredText(input, "file_path") }],
    textAfter: () => textIfAny(input.content),
  }),
  Delete: (input) => ({
    kind: "edit",
    edits: [{ action: "delete", path: pathIn(input) ?? requiredText(input, "file_path") }],
    textAfter: () => undefined,
  }),
  Read(input) {
    const path = pathIn(input);
    return path === undefined ? { kind: "other" } : { kind: "read", path };
  },
  Grep: (input) => ({
    kind: "search",
    pattern: textIfAny(input.pattern) ?? "",
    path: pathIn(input) || ".",
    glob: textIfAny(input.glob),
    ignoresCase: input["-i"] === true,
    showsLines: (input.output_mode ?? "content") === "content",
  }),
};
const READERS = new Map(Object.entries(readers));

/** A call's own folder is missing for file tools, and can be empty for the shell. */
function folderOf(
  { cwd, workspace_roots: roots }: JsonObject,
  input: unknown,
  start: string,
): string {
  // On Windows a root is written as /C:/Users/…
  const root = textIfAny([roots].flat()[0])?.replace(/^\/(?=[a-z]:)/i, "");
  const folder = textIfAny(cwd) || root || start;
  const named = isObject(input) && textIfAny(input.working_directory);
  return named ? resolve(folder, named) : folder;
}

function succeeded({ hook_event_name: name, tool_output }: JsonObject): boolean | undefined {
  if (name !== "postToolUse") return name === "postToolUseFailure" ? false : undefined;
  return !attempt(() => JSON.parse(String(tool_output)).exitCode);
}

function outputFor({ kind, text, toUser }: Answer, payload: JsonObject): JsonObject {
  // Before other tools it accepts a question, and then does not ask it.
  const asks = kind === "ask" && payload.hook_event_name === "beforeShellExecution";
  switch (kind) {
    case "deny":
    case "ask":
      return {
        permission: asks ? "ask" : "deny",
        agent_message: text,
        user_message: toUser ? `${text} ${toUser}` : text,
      };
    case "keep-going":
      return { followup_message: text };
    case "context":
      return { additional_context: text };
    default:
      return {};
  }
}

export const cursorWire: Wire = {
  name: "cursor",
  title: "Cursor",
  folder: FOLDER,
  marksProject: false,
  watchesFolder: false,
  // Its entries start Node directly.
  shellCalls: [],
  settings: watch,
  userFolder: ({ home }) => join(home, FOLDER),
  credentials: ["auth.json", "../.config/cursor/auth.json"],
  startFolder: ({ env }) => env.CURSOR_PROJECT_DIR,
  momentOf: (payload) => EVENTS.get(payload.hook_event_name)?.[0],

  recognises: (payload) => "cursor_version" in payload,
  entriesFile: FILE,

  read(payload, moment, where) {
    const tool = EVENTS.get(payload.hook_event_name)?.[1];
    const fields = {
      ...payload,
      // An event for a single tool has that tool's input at its top level.
      ...(tool && { tool_name: tool, tool_input: payload }),
      session_id: payload.session_id ?? payload.conversation_id,
      cwd: folderOf(payload, payload.tool_input, where.env.CURSOR_PROJECT_DIR ?? where.cwd),
      stop_hook_active: Number(payload.loop_count) > 0,
    };
    const event = readEvent(fields, moment, where, READERS);
    const interrupted = payload.status === "aborted" || payload.status === "error";
    if (event.kind === "stop") return { ...event, interrupted };
    if (!("ok" in event)) return event;
    // A call that was denied fires the failure event too, though it never ran.
    if (payload.failure_type === "permission_denied") return { ...event, kind: "other" };
    return { ...event, ok: succeeded(payload) };
  },

  // Always JSON, since `failClosed` takes silence for a failure. Always exit 0, since with exit 2
  // the JSON itself would be the message. News for the user can only go to its log of hooks.
  reply(answer, payload) {
    const stdout = answer ? outputFor(answer, payload) : {};
    return answer?.kind === "tell-user" ? { stdout, stderr: answer.text } : { stdout };
  },
};

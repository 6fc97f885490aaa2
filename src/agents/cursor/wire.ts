import { join, resolve } from "node:path";
import { attempt } from "../../base/errors.ts";
import { isObject, type JsonObject, parseObject, stringsIn } from "../../base/json.ts";
import type { Moment } from "../events.ts";
import { requiredText, textIfAny } from "../payload.ts";
import { type CallReader, readEvent, readSystemShell } from "../protocol.ts";
import type { Answer, Wire } from "../wire.ts";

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

function outputFor({ deny, keepGoing, tell, notice }: Answer, moment: Moment): JsonObject {
  if (deny) {
    return {
      permission: "deny",
      agent_message: deny,
      user_message: [deny, notice].join(" ").trim(),
    };
  }
  const takesContext = moment === "after" || moment === "sessionStart";
  return { followup_message: keepGoing, additional_context: takesContext ? tell : undefined };
}

export const cursorWire: Wire = {
  name: "cursor",
  title: "Cursor",
  folder: FOLDER,
  marksProject: false,
  watchesFolder: false,
  ignoresPromptContext: true,

  userFolder: ({ home }) => join(home, FOLDER),
  credentials: ["auth.json", "../.config/cursor/auth.json"],
  startFolder: ({ env }) => env.CURSOR_PROJECT_DIR,
  momentOf: (payload) => EVENTS.get(payload.hook_event_name)?.[0],

  recognises: (payload) => "cursor_version" in payload,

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
    // A command's result comes as JSON in a string.
    const { stdout = payload.tool_output, stderr } =
      parseObject(textIfAny(payload.tool_output)) ?? {};
    const output = stringsIn([stdout, stderr, payload.output, payload.error_message]).join("\n");
    return { ...event, ok: succeeded(payload), output, canMask: false };
  },

  // Always JSON, since `failClosed` takes silence for a failure. It can miss the output of a hook
  // that exits at once, so a denial exits 2. News for the user can only go to its log of hooks.
  reply(answer, _payload, moment) {
    const stderr = answer.deny ?? answer.notice;
    const stdout = outputFor(answer, moment);
    return { stdout, ...(stderr && { stderr }), exitCode: answer.deny ? 2 : 0, lingers: true };
  },
};

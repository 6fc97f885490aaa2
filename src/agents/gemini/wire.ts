import { resolve } from "node:path";
import { isObject, type JsonObject, stringsIn } from "../../base/json.ts";
import type { Call, Moment } from "../events.ts";
import { objectField, replaced, requiredText, textField, textIfAny } from "../payload.ts";
import { blockWithOutput, type CallReader, readEvent, readSystemShell } from "../protocol.ts";
import type { Answer, Wire } from "../wire.ts";
import { pathMeant, pathsReplaced } from "./paths.ts";

const FOLDER = ".gemini";

export const EVENT_NAMES: Record<Moment, string> = {
  before: "BeforeTool",
  after: "AfterTool",
  sessionStart: "SessionStart",
  prompt: "BeforeAgent",
  stop: "AfterAgent",
  waiting: "Notification",
  sessionEnd: "SessionEnd",
};

function momentOf({ hook_event_name: name }: JsonObject): Moment | undefined {
  return (Object.keys(EVENT_NAMES) as Moment[]).find((moment) => EVENT_NAMES[moment] === name);
}

function readersIn(cwd: string): Map<string, CallReader> {
  const file = (input: JsonObject): string => pathMeant(requiredText(input, "file_path"), cwd);
  const readers: Record<string, CallReader> = {
    run_shell_command: readSystemShell,
    write_file: (input) => ({
      kind: "edit",
      edits: [{ action: "write", path: file(input) }],
      textAfter: () => textIfAny(input.content),
    }),
    replace(input) {
      const { old_string: from, new_string: to, allow_multiple: all } = input;
      // With nothing to replace, it makes a new file.
      const paths =
        from === "" ? [file(input)] : pathsReplaced(requiredText(input, "file_path"), cwd);
      const edits = paths.map((path) => ({ action: "write", path }) as const);
      return { kind: "edit", edits, textAfter: (_path, before) => replaced(before, from, to, all) };
    },
    read_file: (input) => ({ kind: "read", path: file(input) }),
    grep_search: (input) => ({
      kind: "search",
      pattern: textField(input, "pattern") ?? "",
      path: pathMeant(textField(input, "dir_path") || ".", cwd),
      glob: textField(input, "include_pattern"),
      ignoresCase: input.case_sensitive !== true,
      showsLines: input.names_only !== true,
    }),
  };
  return new Map(Object.entries(readers));
}

/** What a tool's response adds: whether it worked, and the file that was really written. */
function withResponse(call: Call, { error, llmContent, returnDisplay }: JsonObject): Call {
  // A command's exit code is only in the text, in one of its last lines.
  const failed = call.kind === "shell" && /^Exit Code: [1-9]/m.test(String(llmContent).slice(-200));
  const ok = !error && !failed;
  const output = outputIn({ error, llmContent });
  if (call.kind !== "edit") return { ...call, ok, output };
  if (!ok) return { ...call, ok, output, edits: [] };
  const path = isObject(returnDisplay) ? textIfAny(returnDisplay.filePath) : undefined;
  return { ...call, ok, output, edits: path ? [{ action: "write", path }] : call.edits };
}

function outputIn({ llmContent, error }: JsonObject): string {
  return [...new Set(stringsIn([llmContent, isObject(error) && error.message]))].join("\n");
}

function outputFor(answer: Answer, payload: JsonObject, moment: Moment): JsonObject {
  const { deny, keepGoing, tell, mask, notice: systemMessage } = answer;
  if (mask) return blockWithOutput(outputIn(objectField(payload, "tool_response")), answer);
  if (deny) return { decision: "deny", reason: deny, systemMessage };
  if (keepGoing) return { decision: "block", reason: keepGoing, systemMessage };
  const hookSpecificOutput = { hookEventName: EVENT_NAMES[moment], additionalContext: tell };
  return tell ? { hookSpecificOutput, systemMessage } : { systemMessage };
}

export const geminiWire: Wire = {
  name: "gemini",
  title: "Gemini CLI",
  folder: FOLDER,
  marksProject: false,
  watchesFolder: false,

  userFolder: ({ env, home }) => resolve(env.GEMINI_CLI_HOME || home, FOLDER),
  credentials: ["oauth_creds.json", "mcp-oauth-tokens.json"],
  startFolder: ({ env, cwd }) => env.GEMINI_PROJECT_DIR || cwd,
  momentOf,

  // `gemini hooks migrate` copies Claude Code's entries. Three event names are not its own alone.
  recognises: (payload) =>
    /^(?:Before|After)[A-Z]/.test(String(payload.hook_event_name)) ||
    (momentOf(payload) !== undefined && "timestamp" in payload && "transcript_path" in payload),

  read(payload, moment, where) {
    const readers = readersIn(textField(payload, "cwd") || where.cwd);
    const event = readEvent(
      { message: payload.prompt_response, ...payload },
      moment,
      where,
      readers,
    );
    if (event.kind === "waiting" && isObject(payload.details)) {
      const { command, title } = payload.details;
      return { ...event, request: command ? `Permission to run ${command}` : textIfAny(title) };
    }
    if (!("ok" in event)) return event;
    const folder =
      event.kind === "shell" && textField(objectField(payload, "tool_input"), "dir_path");
    const call = folder ? { ...event, cwd: resolve(event.cwd, folder) } : event;
    return isObject(payload.tool_response) ? withResponse(call, payload.tool_response) : call;
  },

  reply(answer, payload, moment) {
    // With nothing on stdout, it would show the user whatever is on stderr.
    const stdout = outputFor(answer, payload, moment);
    // Exit 2 still denies when something prints before the JSON.
    return stdout.decision === "deny" ? { stdout, exitCode: 2 } : { stdout };
  },
};

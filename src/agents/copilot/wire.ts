import { join, resolve } from "node:path";
import type { Answer, Moment, Wire } from "../../api.ts";
import { attempt } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import { replaced, requiredText, textField, textIfAny } from "../payload.ts";
import {
  type CallReader,
  momentOf as momentNamed,
  patchCall,
  readEvent,
  readSystemShell,
} from "../protocol.ts";
import { ENTRIES_FILE, watch } from "./watch.ts";

// An event's spelling in the settings picks its payload. `preToolUse` gets camelCase fields and no
// event name. `PreToolUse` gets Claude Code's fields and tool names, with Copilot's own arguments.

/** A field by which a payload with no event name shows its moment. The first that is there counts. */
const TELLING_FIELDS: [string, Moment][] = [
  ["toolResult", "after"],
  ["error", "after"],
  ["toolName", "before"],
  ["stopReason", "stop"],
  ["source", "sessionStart"],
  ["prompt", "prompt"],
  ["reason", "sessionEnd"],
];

function momentOf(payload: JsonObject): Moment | undefined {
  return momentNamed(payload) ?? TELLING_FIELDS.find(([field]) => field in payload)?.[1];
}

const readEdit: CallReader = (input) => {
  if ("patch" in input) return patchCall(requiredText(input, "patch"));
  const path = requiredText(input, "path");
  // `str_replace_editor` reads too.
  if (input.command === "view") return { kind: "read", path };
  return {
    kind: "edit",
    edits: [{ action: "write", path }],
    textAfter: (_path, before) =>
      textIfAny(input.file_text) ?? replaced(before, input.old_str, input.new_str),
  };
};

const readSearch: CallReader = (input) => {
  const paths = [input.paths ?? input.path].flat().flatMap((each) => textIfAny(each) || []);
  const [path = ".", ...morePaths] = paths;
  return {
    kind: "search",
    pattern: textField(input, "pattern") ?? "",
    path,
    morePaths,
    glob: textField(input, "glob"),
    ignoresCase: input["-i"] === true,
    showsLines: input.output_mode === "content",
  };
};

const readView: CallReader = (input) => ({ kind: "read", path: requiredText(input, "path") });

function named(names: string, reader: CallReader): [string, CallReader][] {
  return names.split(" ").map((name) => [name, reader]);
}

const READERS = new Map([
  ...named("bash Bash", readSystemShell),
  ...named("powershell", (input) => ({
    kind: "shell",
    command: requiredText(input, "command"),
    dialect: "powershell",
  })),
  ...named("create edit str_replace_editor apply_patch Write Edit", readEdit),
  ...named("view Read", readView),
  ...named("grep rg Grep", readSearch),
]);

/** A patch comes as bare text, and older versions send every tool's arguments as JSON text. */
function argumentsOf({ tool_input, toolArgs }: JsonObject): unknown {
  const given = tool_input ?? toolArgs;
  if (typeof given !== "string") return given;
  const parsed: unknown = attempt(() => JSON.parse(given));
  return isObject(parsed) ? parsed : { patch: textIfAny(parsed) ?? given };
}

/** A command that exits with an error counts as a success. Its code is only in the text. */
function succeeded(payload: JsonObject): boolean | undefined {
  const result = payload.tool_result ?? payload.toolResult;
  if (!isObject(result)) return "error" in payload ? false : undefined;
  const text = String(result.text_result_for_llm ?? result.textResultForLlm).slice(-100);
  return !/completed with exit code -?[1-9]\d*>$/.test(text);
}

/** It has no field for a line to the user, so the model is asked to pass that on. */
function outputFor({ kind, text, toUser }: Answer): JsonObject {
  const said = toUser ? `${text} Tell the user: ${toUser}` : text;
  switch (kind) {
    case "deny":
    case "ask":
      return { permissionDecision: kind, permissionDecisionReason: said };
    case "keep-going":
      return { decision: "block", reason: said };
    case "context":
      return { additionalContext: said };
    case "tell-user":
      return { additionalContext: `Tell the user: ${text}` };
    case "terminal":
      return {};
  }
}

export const copilotWire: Wire = {
  name: "copilot",
  title: "Copilot CLI",
  folder: ".github",
  marksProject: false,
  watchesFolder: false,
  shellCalls: [{ field: "toolName", value: "bash", command: "toolArgs.command" }],
  settings: watch,
  userFolder: ({ env, home }) => resolve(env.COPILOT_HOME || join(home, ".copilot")),
  credentials: ["config.json"],
  startFolder: ({ env, cwd }) => env.COPILOT_PROJECT_DIR || cwd,
  momentOf,

  // Claude Code sends no timestamp, and always a transcript. Copilot sends one only at a stop.
  recognises: (payload) =>
    "timestamp" in payload && (!("transcript_path" in payload) || "stop_reason" in payload),
  entriesFile: ENTRIES_FILE,

  read(payload, moment, where) {
    const { sessionId: session_id, transcriptPath: transcript_path, toolName: tool_name } = payload;
    const fields = {
      session_id,
      transcript_path,
      tool_name,
      ...payload,
      tool_input: argumentsOf(payload),
    };
    const event = readEvent(fields, moment, where, READERS);
    // Only a stop names the transcript.
    const folder = join(copilotWire.userFolder(where), "session-state", event.session ?? "");
    event.transcript ??= join(folder, "events.jsonl");
    return "ok" in event ? { ...event, ok: succeeded(payload) } : event;
  },

  reply(answer, _payload, moment) {
    if (!answer) return {};
    // At a stop nobody is left to pass it on. There, exit 2 only shows stderr as a warning.
    if (answer.kind === "tell-user" && moment === "stop") {
      return { stderr: answer.text, exitCode: 2 };
    }
    // Exit 2 still denies when something prints before the JSON. PowerShell would make it exit 1,
    // which loses the reason.
    const exitCode = answer.kind === "deny" && process.platform !== "win32" ? 2 : 0;
    return { stdout: outputFor(answer), exitCode };
  },
};

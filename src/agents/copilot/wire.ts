import { join, resolve } from "node:path";
import { attempt } from "../../base/errors.ts";
import { isObject, type JsonObject } from "../../base/json.ts";
import type { Call, Moment } from "../events.ts";
import { isCall } from "../events.ts";
import { replaced, requiredText, textField, textIfAny } from "../payload.ts";
import {
  type CallReader,
  momentOf as momentNamed,
  patchCall,
  readEvent,
  readSystemShell,
  replyWith,
} from "../protocol.ts";
import type { Answer, Wire } from "../wire.ts";
import { isFromVsCode, readVsCode, replyToVsCode } from "./vscode.ts";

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
  // A permission request names a tool too, and comes whether or not the user will be asked.
  if (payload.hookName === "permissionRequest") return undefined;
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

function resultOf(payload: JsonObject): { type: unknown; text: string } | undefined {
  const result = payload.tool_result ?? payload.toolResult;
  if (!isObject(result)) return undefined;
  const text = textIfAny(result.text_result_for_llm ?? result.textResultForLlm) ?? "";
  return { type: result.result_type ?? result.resultType, text };
}

function withResult(call: Call, payload: JsonObject): Call {
  const result = resultOf(payload);
  if (!result) return { ...call, canMask: false, ok: "error" in payload ? false : undefined };
  // A command that exits with an error counts as a success. Its code is only in the text.
  const ok = !/completed with exit code -?[1-9]\d*>$/.test(result.text.slice(-100));
  return { ...call, ok, output: result.text };
}

/** Copilot CLI has no field for a line to the user, so the model is asked to pass that on. */
function outputFor(answer: Answer, payload: JsonObject): JsonObject {
  const { deny, ask, keepGoing, tell, notice, mask } = answer;
  const said = (text?: string): string | undefined =>
    [text, notice && `Tell the user: ${notice}`].filter(Boolean).join(" ") || undefined;
  if (deny) return { permissionDecision: "deny", permissionDecisionReason: said(deny) };
  if (ask)
    return { permissionDecision: "ask", permissionDecisionReason: [ask, notice].join(" ").trim() };
  if (keepGoing) return { decision: "block", reason: said(keepGoing) };
  const result = resultOf(payload);
  return {
    additionalContext: said(tell),
    modifiedResult: mask &&
      result && { resultType: result.type, textResultForLlm: mask(result.text) },
  };
}

export const copilotWire: Wire = {
  name: "copilot",
  title: "Copilot CLI",
  folder: ".github",
  marksProject: false,
  watchesFolder: false,
  asks: true,
  userFolder: ({ env, home }) => resolve(env.COPILOT_HOME || join(home, ".copilot")),
  credentials: ["config.json"],
  startFolder: ({ env, cwd }) => env.COPILOT_PROJECT_DIR || cwd,
  momentOf,

  // Claude Code sends no timestamp.
  recognises: (payload) => "timestamp" in payload && !("cursor_version" in payload),

  read(payload, moment, where) {
    if (isFromVsCode(payload)) return readVsCode(payload, moment, where);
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
    return isCall(event) ? withResult(event, payload) : event;
  },

  reply(answer, payload, moment) {
    if (isFromVsCode(payload)) return replyToVsCode(answer, payload, moment);
    // At a stop nobody is left to pass it on. There, exit 2 only shows stderr as a warning.
    if (answer.notice && !answer.keepGoing && moment === "stop") {
      return { stderr: answer.notice, exitCode: 2 };
    }
    // Exit 2 still denies when something prints before the JSON. PowerShell would make it exit 1,
    // which loses the reason.
    const exitCode = answer.deny && process.platform !== "win32" ? 2 : 0;
    return { ...replyWith(outputFor(answer, payload)), exitCode };
  },
};

import { join, resolve } from "node:path";
import { readText } from "../../base/files.ts";
import type { JsonObject } from "../../base/json.ts";
import { mapStrings } from "../../base/json.ts";
import { isCall } from "../events.ts";
import { replaced, requiredText, textField, textIfAny } from "../payload.ts";
import { type CallReader, momentOf, outputFor, readEvent, replyWith } from "../protocol.ts";
import type { Wire } from "../wire.ts";
import { OUTPUT_VARIABLE, setFailureTrap } from "./failure-trap.ts";

import { sandboxOf } from "./sandbox.ts";

const FOLDER = ".claude";

function shell(dialect: "posix" | "powershell"): CallReader {
  return (input) => ({ kind: "shell", command: requiredText(input, "command"), dialect });
}

function edit(textAfter: (input: JsonObject, before: string) => string | undefined): CallReader {
  return (input) => ({
    kind: "edit",
    edits: [{ action: "write", path: requiredText(input, "file_path").trim() }],
    textAfter: (_path, before) => textAfter(input, before),
  });
}

const READERS = new Map<string, CallReader>(
  Object.entries<CallReader>({
    Bash: shell("posix"),
    PowerShell: shell("powershell"),
    // Monitor may watch a socket instead of a command.
    Monitor: (input, tool) =>
      "command" in input ? shell("posix")(input, tool) : { kind: "other" },
    Write: edit((input) => textIfAny(input.content)),
    Edit: edit((input, before) =>
      replaced(before, input.old_string, input.new_string, input.replace_all),
    ),
    ExitWorktree: (input) => ({ kind: "other", discardsWorktree: input.discard_changes === true }),
    Read: (input) => ({ kind: "read", path: requiredText(input, "file_path") }),
    Grep: (input) => ({
      kind: "search",
      pattern: textField(input, "pattern") ?? "",
      path: textField(input, "path") || ".",
      glob: textField(input, "glob") ?? textField(input, "type")?.replace(/^\b/, "*."),
      ignoresCase: input["-i"] === true,
      showsLines: input.output_mode === "content",
    }),
  }),
);

/** A subagent's events name its session's transcript, but it writes to one of its own. */
function transcriptOf({ transcript_path: path, agent_id: id }: JsonObject): string | undefined {
  if (typeof path !== "string" || typeof id !== "string") return textIfAny(path);
  return join(path.replace(/\.jsonl$/, ""), "subagents", `agent-${id}.jsonl`);
}

const MODES_WITH_PROMPTS: unknown[] = ["default", "acceptEdits", "plan"];

export const claudeWire: Wire = {
  name: "claude",
  title: "Claude Code",
  folder: FOLDER,
  marksProject: true,
  watchesFolder: true,
  asks: true,
  showsPrompts: ({ permission_mode: mode }, env) =>
    MODES_WITH_PROMPTS.includes(mode) && env.CLAUDE_CODE_SESSION_ATTENDED !== "0",
  tellsIdle: true,
  userFolder: ({ env, home }) => resolve(env.CLAUDE_CONFIG_DIR || join(home, FOLDER)),
  credentials: [".credentials.json"],
  startFolder: ({ env }) => env.CLAUDE_PROJECT_DIR,
  clientPid: (env) => Number(/^\d+$/.exec(env.CLAUDE_PID ?? "")?.[0]) || undefined,
  sandbox: (session) => sandboxOf(session, claudeWire.userFolder(session)),
  hasClosedSandbox: true,
  inboxOf: ({ env }) => env.CLAUDE_CODE_MESSAGING_SOCKET,
  prepareMasking: setFailureTrap,
  momentOf,
  read(payload, moment, where) {
    const event = readEvent(payload, moment, where, READERS);
    if (event.kind === "waiting") {
      const early = payload.hook_event_name === "PermissionRequest";
      return { ...event, early, transcript: transcriptOf(payload) };
    }
    if (!isCall(event) || moment !== "after") return event;
    const outputFile = where.env[OUTPUT_VARIABLE];
    if (outputFile) return { ...event, output: readText(outputFile) };
    const ok = payload.hook_event_name !== "PostToolUseFailure";
    // An edit's response holds the whole file, which the model is not shown.
    return { ...event, ok, canMask: ok, output: ok && event.kind === "edit" ? "" : event.output };
  },

  reply(answer, payload, moment) {
    const { deny, mask, terminal: terminalSequence } = answer;
    const stdout: JsonObject = { ...outputFor(answer, payload, moment), terminalSequence };
    if (mask) {
      stdout.hookSpecificOutput = {
        hookEventName: payload.hook_event_name,
        additionalContext: answer.tell,
        updatedToolOutput: mapStrings(payload.tool_response ?? {}, mask),
      };
    }
    // Exit 2 still blocks when a shell profile prints before the JSON. The JSON gives a cleaner reason.
    return deny ? { stdout, stderr: deny, exitCode: 2 } : replyWith(stdout);
  },
};

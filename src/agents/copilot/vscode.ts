import type { JsonObject } from "../../base/json.ts";
import { isObject, objectIn, stringsIn } from "../../base/json.ts";
import type { HookEvent, Moment } from "../events.ts";
import { isCall } from "../events.ts";
import { replaced, requiredText, textIfAny } from "../payload.ts";
import type { CallReader } from "../protocol.ts";
import { outputFor, patchCall, readEvent, readSystemShell, replyWith } from "../protocol.ts";
import type { Answer, HookEnvironment, Reply } from "../wire.ts";

// VS Code's Local agent runs Copilot's hook files, with tools and answers of its own. All of this is
// read from its source.

const readEdits: CallReader = (input) => {
  const parts = [input.replacements ?? input].flat().filter(isObject);
  const paths = new Set(parts.map((part) => requiredText(part, "filePath")));
  return {
    kind: "edit",
    edits: Array.from(paths, (path) => ({ action: "write", path })),
    textAfter: (path, before) =>
      textIfAny(input.content) ??
      parts
        .filter(({ filePath }) => filePath === path || paths.size === 1)
        .reduce<string | undefined>(
          (text, part) => text && replaced(text, part.oldString, part.newString),
          before,
        ),
  };
};

const readSearch: CallReader = (input) => {
  const [query = "", include] = [input.query, input.includePattern].map(textIfAny);
  const isFolder = include !== undefined && /^(?:[a-z]:)?[\\/][^*]*$/i.test(include);
  return {
    kind: "search",
    pattern: input.isRegexp === false ? query.replace(/[^\w\s]/g, "\\$&") : query,
    path: isFolder ? include : ".",
    glob: isFolder ? undefined : include,
    ignoresCase: true,
    showsLines: true,
    readsIgnored: input.includeIgnoredFiles === true,
  };
};

const readTask: CallReader = (input, tool) => {
  const { command, args } = objectIn(input, "task");
  return readSystemShell({ command: stringsIn([command, args]).join(" ") }, tool);
};

const READERS = new Map(
  Object.entries<CallReader>({
    run_in_terminal: readSystemShell,
    create_and_run_task: readTask,
    apply_patch: (input) => patchCall(requiredText(input, "input")),
    create_file: readEdits,
    replace_string_in_file: readEdits,
    multi_replace_string_in_file: readEdits,
    insert_edit_into_file: readEdits,
    edit_notebook_file: readEdits,
    read_file: (input) => ({ kind: "read", path: requiredText(input, "filePath") }),
    grep_search: readSearch,
  }),
);

/** A recipe's `matcher` names Copilot CLI's tools. */
const AS_IN_THE_CLI = {
  shell: "bash",
  edit: "edit",
  read: "view",
  search: "grep",
  other: undefined,
};

/** Claude Code sends no timestamp. Copilot CLI names a transcript only at a stop, with its reason. */
export function isFromVsCode(payload: JsonObject): boolean {
  const namesTranscript = "transcript_path" in payload && !("stop_reason" in payload);
  return "timestamp" in payload && (namesTranscript || READERS.has(String(payload.tool_name)));
}

export function readVsCode(payload: JsonObject, moment: Moment, where: HookEnvironment): HookEvent {
  const event = readEvent(payload, moment, where, READERS);
  // A block after a tool only adds to the output, so nothing can be masked.
  return isCall(event)
    ? { ...event, matched: AS_IN_THE_CLI[event.kind] ?? event.matched, canMask: false }
    : event;
}

export function replyToVsCode(answer: Answer, payload: JsonObject, moment: Moment): Reply {
  const { keepGoing: reason, notice: systemMessage } = answer;
  if (!reason) return replyWith(outputFor(answer, payload, moment));
  const hookSpecificOutput = { hookEventName: payload.hook_event_name, decision: "block", reason };
  return { stdout: { hookSpecificOutput, systemMessage } };
}

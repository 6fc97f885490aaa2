import { regexMatcher } from "../../settings/matcher.ts";
import type { EventSpec, FieldType, Vocabulary } from "../../settings/vocabulary.ts";

const types = ["command", "http"];
const tool = { matches: "tool_name", types };

const OWN_EVENTS: Record<string, EventSpec> = {
  preToolUse: { role: "before-tool", ...tool, blocks: true, takesContext: true },
  permissionRequest: { role: "permission", ...tool, blocks: true },
  postToolUse: { role: "after-tool", ...tool, feedsBack: true, takesContext: true },
  postToolUseFailure: { role: "after-tool", takesContext: true, types },
  userPromptSubmitted: { role: "prompt", takesContext: true, types },
  userPromptTransformed: { types },
  agentStop: { role: "stop", blocks: true, types },
  subagentStop: { role: "stop", blocks: true, types },
  subagentStart: { matches: "agentName", takesContext: true, types },
  sessionStart: { role: "session-start", takesContext: true },
  sessionEnd: { role: "session-end", types },
  preCompact: {
    role: "compaction",
    matches: "trigger",
    values: ["manual", "auto"],
    closed: true,
    types,
  },
  notification: {
    matches: "notification_type",
    values: [
      "permission_prompt",
      "elicitation_dialog",
      "shell_completed",
      "shell_detached_completed",
      "agent_completed",
      "agent_idle",
    ],
    takesContext: true,
    types,
  },
  errorOccurred: { types },
};

/** Claude Code's spelling of each event that has one. It brings Claude Code's field and tool names. */
export const SECOND_SPELLINGS: Record<string, string> = {
  preToolUse: "PreToolUse",
  permissionRequest: "PermissionRequest",
  postToolUse: "PostToolUse",
  postToolUseFailure: "PostToolUseFailure",
  userPromptSubmitted: "UserPromptSubmit",
  agentStop: "Stop",
  subagentStop: "SubagentStop",
  sessionStart: "SessionStart",
  sessionEnd: "SessionEnd",
  preCompact: "PreCompact",
  notification: "Notification",
  errorOccurred: "ErrorOccurred",
};

/** An event in Copilot's own spelling. */
export function ownSpelling(event: string): string {
  return Object.keys(SECOND_SPELLINGS).find((own) => SECOND_SPELLINGS[own] === event) ?? event;
}

const events: Record<string, EventSpec> = {
  ...OWN_EVENTS,
  ...Object.fromEntries(
    Object.entries(SECOND_SPELLINGS).map(([own, second]) => [second, OWN_EVENTS[own] ?? {}]),
  ),
};

const TIMEOUTS: Record<string, FieldType> = { timeoutSec: "positive", timeout: "positive" };
const UNALIASED = "read_bash stop_bash list_bash read_agent list_agents write_agent skill sql";

export const vocabulary: Vocabulary = {
  name: "copilot",
  title: "Copilot CLI",
  events,
  handlers: {
    command: {
      // A handler needs one of the four keys that name a command.
      required: {},
      optional: {
        command: "string",
        bash: "string",
        powershell: "string",
        exec: "string",
        args: "strings",
        cwd: "string",
        env: "object",
        ...TIMEOUTS,
      },
    },
    http: {
      required: { url: "url" },
      optional: { headers: "object", allowedEnvVars: "strings", ...TIMEOUTS },
    },
    prompt: { required: { prompt: "string" }, optional: {} },
  },
  tools: {
    bash: ["Bash"],
    powershell: ["Bash"],
    create: ["Write"],
    edit: ["Edit"],
    str_replace_editor: ["Edit"],
    apply_patch: ["Edit"],
    view: ["Read"],
    grep: ["Grep"],
    rg: ["Grep"],
    glob: ["Glob"],
    task: ["Agent", "Task"],
    web_fetch: ["WebFetch"],
    web_search: ["WebSearch"],
    ask_user: ["AskUserQuestion"],
    update_todo: ["TodoWrite"],
    ...Object.fromEntries(UNALIASED.split(" ").map((name) => [name, []])),
  },
  mcpTools: /\w-[\w.]|mcp/,

  readMatcher(text, event) {
    const isSecondSpelling = ownSpelling(event) !== event;
    if (text === undefined || (isSecondSpelling && text === "*")) return { kind: "all" };
    // Claude Code's tool names, which start with a capital, count only under its spelling.
    const start = isSecondSpelling || events[event]?.matches !== "tool_name" ? "^" : "^(?![A-Z])";
    return regexMatcher(text, (pattern) => new RegExp(`${start}(?:${pattern})$`));
  },
};

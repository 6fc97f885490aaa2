import { usualMatcher } from "../../settings/matcher.ts";
import type { EventSpec, Vocabulary } from "../../settings/vocabulary.ts";

const skipped = { required: {}, optional: {} };

const HANDLERS = {
  command: {
    required: { command: "string" },
    optional: {
      timeout: "whole",
      async: "boolean",
      statusMessage: "string",
      onFailure: ["continue", "block"],
      commandWindows: "string",
      command_windows: "string",
      additionalContextLimit: "whole",
    },
  },
  prompt: skipped,
  agent: skipped,
  mcp_tool: {
    required: { server: "string", tool: "string" },
    optional: {
      input: "object",
      timeout: "whole",
      statusMessage: "string",
      onFailure: ["continue", "block"],
    },
  },
} as const satisfies Vocabulary["handlers"];

// Codex reads the other handler types, then skips them.
const types = ["command", "mcp_tool"];
const tool = { matches: "tool_name", types };
const compaction = { matches: "trigger", values: ["manual", "auto"], closed: true, types };

export const events: Record<string, EventSpec> = {
  PreToolUse: { role: "before-tool", ...tool, blocks: true, takesContext: true },
  PermissionRequest: { role: "permission", ...tool, blocks: true },
  PostToolUse: { role: "after-tool", ...tool, feedsBack: true, takesContext: true },
  UserPromptSubmit: { role: "prompt", blocks: true, takesText: true, takesContext: true, types },
  SessionStart: {
    role: "session-start",
    matches: "source",
    values: ["startup", "resume", "clear", "compact", "fork"],
    closed: true,
    takesText: true,
    takesContext: true,
    types,
  },
  SessionEnd: {
    role: "session-end",
    matches: "reason",
    values: ["other"],
    closed: true,
    timeout: 1,
    types,
  },
  Stop: { role: "stop", blocks: true, types },
  Interrupt: { timeout: 1, types },
  SubagentStart: { matches: "agent_type", takesContext: true, types },
  SubagentStop: { role: "stop", matches: "agent_type", blocks: true, types },
  PreCompact: { role: "compaction", ...compaction },
  PostCompact: compaction,
  // Which field a matcher sees on these two is not established, so none is judged.
  PreModelRequest: { matches: "kind", types },
  PostModelRequest: { matches: "kind", types },
};

function compile(pattern: string): RegExp {
  if (/\(\?<?[=!]|\\[1-9]/.test(pattern)) {
    throw new SyntaxError("Rust's regexes have no look-around or back-references");
  }
  const anyCase = pattern.startsWith("(?i)");
  return new RegExp(pattern.slice(anyCase ? 4 : 0), anyCase ? "i" : "");
}

export const vocabulary = {
  name: "codex",
  title: "Codex",
  events,
  handlers: HANDLERS,
  tools: {
    Bash: [],
    apply_patch: ["Edit", "Write"],
    request_user_input: [],
    update_plan: [],
    view_image: [],
    spawn_agent: ["Agent"],
  },
  readMatcher: (text) => usualMatcher(text, { names: /^[\w|]+$/, compile }),
} as const satisfies Vocabulary;

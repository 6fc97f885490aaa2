import type { Agent } from "../agent.ts";
import { bind } from "./bind.ts";
import { entries } from "./entries.ts";
import { launch } from "./launch.ts";
import { codexWire } from "./wire.ts";

// Codex reads the other handler types, then skips them.
const types = ["command"];
const tool = { matches: "tool_name", types };
const compaction = { matches: "trigger", values: ["manual", "auto"], closed: true, types };
const skipped = { required: {}, optional: {} };

export const codex: Agent = {
  name: "codex",
  title: codexWire.title,
  folder: codexWire.folder,
  wire: codexWire,
  bind,
  files: { user: "hooks.json", project: "hooks.json" },
  events: {
    PreToolUse: { ...tool, blocks: true, takesContext: true },
    PermissionRequest: { ...tool, blocks: true },
    PostToolUse: { ...tool, feedsBack: true, takesContext: true },
    UserPromptSubmit: { blocks: true, takesText: true, takesContext: true, types },
    SessionStart: {
      matches: "source",
      values: ["startup", "resume", "clear", "compact", "fork"],
      closed: true,
      takesText: true,
      takesContext: true,
      types,
    },
    SessionEnd: { matches: "reason", values: ["other"], closed: true, timeout: 1, types },
    Stop: { blocks: true, types },
    Interrupt: { timeout: 1, types },
    SubagentStart: { matches: "agent_type", takesContext: true, types },
    SubagentStop: { matches: "agent_type", blocks: true, types },
    PreCompact: compaction,
    PostCompact: compaction,
    // Which field a matcher sees on these two is not established, so none is judged.
    PreModelRequest: { matches: "kind", types },
    PostModelRequest: { matches: "kind", types },
  },
  handlers: {
    command: {
      required: { command: "string" },
      optional: {
        timeout: "whole",
        async: "boolean",
        statusMessage: "string",
        onFailure: ["continue", "block"],
        commandWindows: "string",
        additionalContextLimit: "whole",
      },
    },
    prompt: skipped,
    agent: skipped,
    mcp_tool: skipped,
  },
  settings: { description: "string" },
  strictFile: true,
  takesNull: true,
  tools: {
    Bash: [],
    apply_patch: ["Edit", "Write"],
    request_user_input: [],
    update_plan: [],
    view_image: [],
    spawn_agent: ["Agent"],
  },
  exactMatcher: /^[\w|]+$/,
  compileMatcher(pattern) {
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern)) {
      throw new SyntaxError("Rust's regexes have no look-around or back-references");
    }
    const anyCase = pattern.startsWith("(?i)");
    return new RegExp(pattern.slice(anyCase ? 4 : 0), anyCase ? "i" : "");
  },
  shell: "bash",
  deduplicates: false,
  needsTrust: true,
  entries,
  launch,
};

import { usualMatcher } from "../../settings/matcher.ts";
import type { EventSpec, FieldType, Vocabulary } from "../../settings/vocabulary.ts";

const TOOLS =
  "Shell Read Write Delete Grep Task WebSearch WebFetch List Fetch StrReplace ApplyPatch";

/** For an event whose matcher always meets the same word. */
function only(word: string): EventSpec {
  return { matches: "name", values: [word] };
}

export const events: Record<string, EventSpec> = {
  preToolUse: { role: "before-tool", matches: "tool_name", blocks: true },
  beforeShellExecution: { role: "before-tool", matches: "command", blocks: true },
  beforeMCPExecution: { role: "before-tool", matches: "name", blocks: true },
  beforeReadFile: { role: "before-tool", ...only("Read"), blocks: true },
  postToolUse: { role: "after-tool", matches: "tool_name", takesContext: true },
  postToolUseFailure: { role: "after-tool", matches: "tool_name", takesContext: true },
  afterShellExecution: { role: "after-tool", matches: "command" },
  afterMCPExecution: { role: "after-tool", matches: "name" },
  afterFileEdit: { role: "after-tool", ...only("Write") },
  beforeSubmitPrompt: { role: "prompt", ...only("UserPromptSubmit"), blocks: true },
  stop: { role: "stop", ...only("Stop") },
  subagentStart: { matches: "subagent_type", blocks: true },
  subagentStop: { role: "stop", matches: "subagent_type" },
  sessionStart: { role: "session-start", takesContext: true },
  sessionEnd: { role: "session-end" },
  preCompact: { role: "compaction" },
  afterAgentResponse: only("AgentResponse"),
  afterAgentThought: only("AgentThought"),
  beforeTabFileRead: { ...only("TabRead"), blocks: true },
  afterTabFileEdit: only("TabWrite"),
  workspaceOpen: {},
};

const COMMON: Record<string, FieldType> = {
  timeout: "positive",
  failClosed: "boolean",
  loop_limit: "count",
};

export const vocabulary: Vocabulary = {
  name: "cursor",
  title: "Cursor",
  events,
  handlers: {
    command: { required: { command: "string" }, optional: COMMON },
    prompt: { required: { prompt: "string" }, optional: { ...COMMON, model: "string" } },
  },
  tools: Object.fromEntries(TOOLS.split(" ").map((tool) => [tool, []])),
  mcpTools: /MCP/,
  readMatcher: (text) => usualMatcher(text),
};

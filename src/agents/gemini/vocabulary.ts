import { usualMatcher } from "../../settings/matcher.ts";
import type { EventSpec, Vocabulary } from "../../settings/vocabulary.ts";

const TOOLS =
  "run_shell_command write_file replace read_file read_many_files grep_search glob list_directory " +
  "web_fetch google_web_search write_todos save_memory ask_user activate_skill invoke_agent " +
  "enter_plan_mode exit_plan_mode update_topic list_background_processes read_background_output";

function oneOf(matches: string, values: string): EventSpec {
  return { matches, values: values.split(" "), closed: true };
}

export const events: Record<string, EventSpec> = {
  BeforeTool: { role: "before-tool", matches: "tool_name", blocks: true },
  AfterTool: { role: "after-tool", matches: "tool_name", feedsBack: true, takesContext: true },
  BeforeAgent: { role: "prompt", blocks: true, takesContext: true },
  AfterAgent: { role: "stop", blocks: true },
  SessionStart: {
    role: "session-start",
    ...oneOf("source", "startup resume clear"),
    takesContext: true,
  },
  SessionEnd: {
    role: "session-end",
    ...oneOf("reason", "exit clear logout prompt_input_exit other"),
  },
  PreCompress: { role: "compaction", ...oneOf("trigger", "auto manual") },
  Notification: {},
  BeforeModel: { blocks: true },
  AfterModel: { blocks: true },
  BeforeToolSelection: {},
};

export const vocabulary: Vocabulary = {
  name: "gemini",
  title: "Gemini CLI",
  events,
  handlers: {
    command: {
      required: { command: "string" },
      optional: { name: "any", description: "any", timeout: "any", env: "any" },
    },
  },
  tools: Object.fromEntries(TOOLS.split(" ").map((tool) => [tool, []])),
  mcpTools: /mcp_[^_]/,

  readMatcher(written, event) {
    const text = written?.trim();
    const matcher = usualMatcher(text);
    // Only a tool's name meets a regex. Any other value must equal the whole matcher.
    const isExact = matcher.kind !== "all" && events[event]?.matches !== "tool_name";
    return isExact ? { kind: "names", names: [text ?? ""] } : matcher;
  },
};

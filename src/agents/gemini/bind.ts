import { type Binding, onTools, type ToolNames } from "../binding.ts";
import type { Trigger } from "../triggers.ts";
import { EVENT_NAMES } from "./wire.ts";

const TOOLS: ToolNames = {
  edit: "write_file replace",
  shell: "run_shell_command",
  read: "read_file",
  search: "grep_search",
};

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
    case "after":
      return onTools(event, trigger, TOOLS);
    case "waiting":
      // Gemini CLI has no event for being idle, so the end of a turn stands in.
      return [event, EVENT_NAMES.stop].map((each) => ({ event: each, timeout }));
    default:
      return [{ event, timeout }];
  }
}

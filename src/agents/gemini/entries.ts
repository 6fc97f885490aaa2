import { type EntryShape, inGroup } from "../entries.ts";
import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";
import type { Trigger } from "../triggers.ts";
import { type Binding, onTools, type ToolNames } from "../triggers.ts";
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

// A project's hooks run in the folder that they were loaded from, so a relative path holds in any
// shell. Its own variable does not: the client puts quotes around it.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands(folder) {
    const otherwise = echoJson("systemMessage", FOLDER_IS_GONE);
    const inSh = execRun(folder, { agent: "gemini", otherwise });
    // There is no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
    return { command: `${inSh}; node ${quotedPath(PREFIXES, folder, "start")} gemini` };
  },
};

export const entries: EntryShape = {
  handler: ({ isStarter, commands, timeout }) => ({
    // Gemini CLI's messages about a hook show the name, or else the whole command.
    name: isStarter ? undefined : "hookkit",
    type: "command",
    ...commands,
    timeout: timeout && timeout * 1000,
  }),
  item: inGroup,
  needsAnchors: true,
  gap({ cwd, project }, scope) {
    if (scope === "user" || cwd === project) return undefined;
    return {
      why: `it loads project settings only when it is started in ${project}`,
      scope: "user",
    };
  },
};

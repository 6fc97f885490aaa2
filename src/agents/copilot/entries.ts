import { type EntryShape, flat } from "../entries.ts";
import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";
import type { Trigger } from "../triggers.ts";
import { type Binding, onTools, type ToolNames } from "../triggers.ts";

// Which of these a session has depends on its model.
const TOOLS: ToolNames = {
  edit: "create edit str_replace_editor apply_patch",
  shell: "bash powershell",
  read: "view",
  search: "grep rg",
};

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout, failuresToo } = trigger;
  switch (moment) {
    case "before":
      return onTools("preToolUse", trigger, TOOLS);
    case "after":
      return [
        ...onTools("postToolUse", trigger, TOOLS),
        // postToolUseFailure takes no matcher.
        ...(failuresToo ? [{ event: "postToolUseFailure", timeout }] : []),
      ];
    case "prompt":
      return [{ event: "userPromptSubmitted", timeout }];
    case "stop":
      return [{ event: "agentStop", timeout }];
    case "waiting":
      // Copilot CLI has no event for being idle, so the end of a turn stands in.
      return [
        { event: "notification", names: ["permission_prompt", "elicitation_dialog"], timeout },
        { event: "agentStop", timeout },
      ];
    default:
      return [{ event: moment, timeout }];
  }
}

// Hooks run in the repository's root, so a relative path holds. Any exit but 0 denies the call,
// so an entry that cannot start must not end in one: it would lock the user out.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands: (folder) => ({
    command: execRun(folder, {
      agent: "copilot",
      // Copilot CLI shows the user nothing of a hook that exits 0.
      otherwise: echoJson("additionalContext", `Tell the user: ${FOLDER_IS_GONE}`),
    }),
    powershell: `node ${quotedPath(PREFIXES, folder, "start")} copilot; exit 0`,
  }),
};

export const entries: EntryShape = {
  handler: ({ commands, timeout }) => ({ type: "command", ...commands, timeoutSec: timeout }),
  item: flat,
  header: { version: 1 },

  gap({ project, git }, scope) {
    if (scope !== "project" || !git || git.root === project) return undefined;
    return {
      why: "it reads .github/hooks only at the repository's root",
      scope,
      project: git.root,
    };
  },
};

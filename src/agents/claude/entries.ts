import { isSamePath } from "../../base/files.ts";
import { type EntryShape, inGroup } from "../entries.ts";
import type { Launch } from "../launch.ts";
import { BELOW_ROOT, echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";
import { EVENT_NAMES } from "../protocol.ts";
import type { Trigger } from "../triggers.ts";
import { type Binding, onTools, type ToolNames } from "../triggers.ts";

const TOOLS: ToolNames = {
  edit: "Edit Write NotebookEdit",
  shell: "Bash PowerShell Monitor",
  read: "Read",
  search: "Grep",
};

const WAITS = ["permission_prompt", "idle_prompt"];

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
      return onTools(event, trigger, TOOLS);
    case "after":
      return [event, ...(trigger.failuresToo ? ["PostToolUseFailure"] : [])].flatMap((each) =>
        onTools(each, trigger, TOOLS),
      );
    case "sessionStart":
      return [{ event, names: ["startup", "resume", "clear", "compact"], timeout }];
    case "waiting":
      if (!trigger.atOnce) return [{ event, names: WAITS, timeout }];
      // The notification of a permission prompt comes 6 s after the prompt.
      return [
        { event: "PermissionRequest", timeout },
        { event, names: [...WAITS, "elicitation_dialog"], timeout },
      ];
    default:
      return [{ event, timeout }];
  }
}

const IN_SH = { ...PREFIXES, project: "${CLAUDE_PROJECT_DIR}/" };

// Claude Code rewrites the spelling above for PowerShell. Copilot CLI, which runs these entries too, does not.
const IN_POWERSHELL = { ...PREFIXES, project: "$env:CLAUDE_PROJECT_DIR/" };

// Cursor runs them as well, and gives the input only to the last command of the line.
// The assignment does nothing: PowerShell could not parse a line that starts with the variable.
const UNLESS_IN_CURSOR = "via=sh ${CURSOR_VERSION:+true}";

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(IN_SH, address),
  commands(folder) {
    const inSh = execRun(
      folder,
      folder.anchor === "project"
        ? // Its hooks follow the model's `cd`, which may lead into another repository.
          {
            first: 'cd "$CLAUDE_PROJECT_DIR" || cd /; ',
            otherwise: `echo ${FOLDER_IS_GONE} >&2; exit 1`,
          }
        : { otherwise: echoJson("systemMessage", FOLDER_IS_GONE) },
    );
    return {
      // Claude Code has no key for Windows. sh never comes back from `exec`, and PowerShell skips it.
      command: `${UNLESS_IN_CURSOR} ${inSh}; node ${quotedPath(IN_SH, folder, "start")}`,
      // Only Copilot CLI reads this key, and it never loads the user's own settings.
      ...(folder.anchor !== "home" && {
        powershell: `node ${quotedPath(IN_POWERSHELL, folder, "start")}`,
      }),
    };
  },
  commandsBelow(folder) {
    // A branch may have no hookkit, and that is no news.
    const inSh = execRun(folder, { agent: BELOW_ROOT, otherwise: "exit 0" });
    return {
      command: `${UNLESS_IN_CURSOR} ${inSh}; node ${quotedPath(IN_SH, folder, "start")} ${BELOW_ROOT}`,
    };
  },
};

export const entries: EntryShape = {
  handler: ({ commands, timeout, failsClosed }) => ({
    type: "command",
    ...commands,
    timeout,
    onFailure: failsClosed ? "block" : undefined,
  }),
  item: inGroup,
  denyList: ["permissions", "deny"],
  canFailClosed: true,
  gap({ cwd, project, home, git }, scope) {
    if (scope === "user" || cwd === project) return undefined;
    // Only the local settings of the repository's main checkout load in the folders below.
    const checkout = git && !isSamePath(git.root, home) ? (git.main ?? git.root) : undefined;
    if (scope === "local" && checkout === project) return undefined;
    const why = `it loads ${scope} settings only when it is started in ${project}`;
    return checkout ? { why, scope: "local", project: checkout } : { why, scope: "user" };
  },
};

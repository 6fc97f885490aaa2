import { join, relative } from "node:path";
import { isSamePath } from "../../base/files.ts";
import { type EntryShape, inGroup } from "../entries.ts";
import type { Launch } from "../launch.ts";
import { echoJson, execRun, FOLDER_IS_GONE, PREFIXES, quotedPath } from "../launch.ts";
import { EVENT_NAMES } from "../protocol.ts";
import type { Binding, Trigger } from "../triggers.ts";

// Codex stops running an entry whose text changes. So those around a tool have no matcher, and a
// timeout that suits every recipe.
const AROUND_A_TOOL = { before: 10, after: 60 };
/** The most seconds that it gives a hook when a session or a turn is cut off. */
export const LONGEST_ENDING = 3;

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout } = trigger;
  const event = EVENT_NAMES[moment];
  switch (moment) {
    case "before":
    case "after": {
      // Codex fires no PostToolUse for a command that it stops waiting for.
      const moments = trigger.failuresToo ? (["before", moment] as const) : [moment];
      return moments.map((at) => ({ event: EVENT_NAMES[at], timeout: AROUND_A_TOOL[at] }));
    }
    case "sessionStart":
      return [{ event, names: ["startup", "resume", "clear", "compact"], timeout }];
    case "waiting":
      // Codex has no event for being idle, so the end of a turn stands in.
      return [
        { event: "PermissionRequest", timeout },
        { event: EVENT_NAMES.stop, timeout },
        // A question for the user is a tool.
        ...(trigger.atOnce ? [{ event: EVENT_NAMES.before, timeout: AROUND_A_TOOL.before }] : []),
      ];
    case "sessionEnd":
      return [{ event, timeout: Math.min(timeout, LONGEST_ENDING) }];
    default:
      return [{ event, timeout }];
  }
}

// Codex has no variable for the project, and git refuses a repository that another user owns.
const FIND_ROOT = "d=.; until [ -e $d/.git ] || [ $d -ef / ]; do d=$d/..; done; ";
const IN_SH = { ...PREFIXES, repository: "$d/" };

// PowerShell garbles a full path from git that is not ASCII. This one is only dots and slashes.
const IN_POWERSHELL = { ...PREFIXES, repository: "$(git rev-parse --show-cdup)" };

export const launch: Launch = {
  anchor: ({ git, home }) => (git && !isSamePath(git.root, home) ? "repository" : "project"),
  word: (address) => quotedPath(PREFIXES, address),
  commands: (folder) => ({
    command: execRun(folder, {
      agent: "codex",
      prefixes: IN_SH,
      first: folder.anchor === "repository" ? FIND_ROOT : "",
      // Codex shows nothing of a failed hook's stderr.
      otherwise: echoJson("systemMessage", FOLDER_IS_GONE),
    }),
    commandWindows: `node ${quotedPath(IN_POWERSHELL, folder, "start")} codex`,
  }),
};

export const entries: EntryShape = {
  handler: ({ commands, timeout }) => ({ type: "command", ...commands, timeout }),
  item: inGroup,

  gap({ project, git }, scope) {
    if (scope !== "project" || !git?.main) return undefined;
    return {
      why: "in a linked worktree it reads the main checkout's hooks.json, not this one",
      scope,
      project: join(git.main, relative(git.root, project)),
    };
  },
};

import { type EntryShape, flat } from "../entries.ts";
import type { Launch } from "../launch.ts";
import { PREFIXES, quotedPath } from "../launch.ts";
import type { Trigger } from "../triggers.ts";
import { type Binding, onTools, type ToolNames } from "../triggers.ts";

const AFTER: ToolNames = { edit: "Write", shell: "Shell", read: "Read", search: "Grep" };

/** A command and a read have events of their own. */
function before(trigger: Trigger): Binding[] {
  const { tools, timeout } = trigger;
  return [
    ...(tools.includes("shell") ? [{ event: "beforeShellExecution", timeout }] : []),
    ...(tools.includes("read") ? [{ event: "beforeReadFile", timeout }] : []),
    ...onTools("preToolUse", trigger, { edit: "Write Delete", search: "Grep" }),
  ];
}

export function bind(trigger: Trigger): Binding[] {
  const { moment, timeout, failuresToo } = trigger;
  switch (moment) {
    case "before":
      return before(trigger);
    case "after":
      return ["postToolUse", ...(failuresToo ? ["postToolUseFailure"] : [])].flatMap((event) =>
        onTools(event, trigger, AFTER),
      );
    case "prompt":
      return [{ event: "beforeSubmitPrompt", timeout }];
    case "waiting":
      // Nothing fires for a question or a permission, so there is only the end of a turn.
      return [{ event: "stop", timeout }];
    default:
      return [{ event: moment, timeout }];
  }
}

// Cursor has no key for Windows, and joins the input to the command line: after it in sh, before
// it in PowerShell. Only a single command gets its input in both. So the entry names `run` itself,
// for which PowerShell takes `run.cmd`. A project's hooks run in its root, and the user's in ~/.cursor.

export const launch: Launch = {
  anchor: () => "project",
  word: (address) => quotedPath(PREFIXES, address),
  commands: ({ anchor, path }) => ({
    command: `${anchor === "home" ? "../" : ""}${path}/run cursor`,
  }),
};

export const entries: EntryShape = {
  handler: ({ isStarter, event, commands, timeout }) => ({
    ...commands,
    timeout,
    // Cursor's own limit counts over a whole conversation. A recipe counts for itself.
    loop_limit: !isStarter && event === "stop" ? null : undefined,
  }),
  item: flat,
  header: { version: 1 },
  needsAnchors: true,
};

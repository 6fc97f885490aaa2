import type { JsonDocument } from "../../settings/documents/json.ts";
import { member, members, type Node } from "../../settings/documents/tree.ts";
import { overwrittenKeys, strayHooks, wrongVersion } from "../../settings/file-faults.ts";
import { type Reader, readFlat, readGroup } from "../../settings/handlers.ts";
import type { Loader } from "../../settings/load.ts";
import type { Fault } from "../../settings/source.ts";

/** The events that it takes from Claude Code's settings. */
const FROM_CLAUDE = new Map([
  ["PreToolUse", "preToolUse"],
  ["PostToolUse", "postToolUse"],
  ["UserPromptSubmit", "beforeSubmitPrompt"],
  ["Stop", "stop"],
  ["SubagentStop", "subagentStop"],
  ["SessionStart", "sessionStart"],
  ["SessionEnd", "sessionEnd"],
  ["PreCompact", "preCompact"],
]);

function missingVersion({ root }: JsonDocument): Fault[] {
  if (!root || member(root, "version") || members(member(root, "hooks")).length === 0) return [];
  const [message, fix] = ['The file has no "version"', 'Add "version": 1 at the top level.'];
  return [{ rule: "missing-field", offset: root.start, message, fix, effect: "drops-file" }];
}

function readEntry(reader: Reader, node: Node, index: number): void {
  if (reader.source.borrowed) readGroup(reader, node, index);
  else if (!member(node, "hooks")) readFlat(reader, node, index);
  else {
    reader.note({
      rule: "missing-field",
      offset: node.start,
      message: "This is a matcher group, and Cursor takes only handlers",
      fix: 'Write each handler by itself, as {"command": …, "matcher": …}.',
      effect: reader.cost,
    });
  }
}

// Where the documentation does not say what a slip costs, the smaller cost is assumed.
export const loader: Loader = {
  readEntry,
  costOf: () => "never-runs",
  takesNull: true,
  usualType: "command",

  fileFaults: (source, document) =>
    source.borrowed
      ? []
      : [
          ...missingVersion(document),
          ...wrongVersion(document),
          ...overwrittenKeys(source.agent, document),
          ...strayHooks(source.agent, document),
        ],

  hooksIn({ root, borrowed }) {
    const hooks = member(root, "hooks");
    if (!hooks || !borrowed) return hooks ? [hooks] : [];
    const children = members(hooks).flatMap((list) => {
      const key = FROM_CLAUDE.get(list.key);
      return key ? { ...list, key } : [];
    });
    return [{ ...hooks, children }];
  },
};

import { resolve } from "node:path";
import { parse } from "unbash";
import { isObject, type JsonObject } from "../../base/json.ts";
import { itemsOf, member } from "../../settings/documents/tree.ts";
import type { Source } from "../../settings/source.ts";
import { loadedSettings } from "../../settings/switches.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { nodesOf, wordsOf } from "../../shell/index.ts";
import { commandMatches, takesPath } from "./condition.ts";
import { parseRule } from "./permission-rule.ts";

// The deny rules that plainly cover a call. The client sees further into a command than this does.

/** The tools that a rule about files holds for. */
const COVERED: Record<string, string[]> = {
  Read: ["Read", "Edit", "Write", "Bash"],
  Edit: ["Edit", "Write"],
};
const READERS = ["cat", "head", "tail"];

function filesIn({ command, file_path }: JsonObject): string[] {
  if (typeof command !== "string") return typeof file_path === "string" ? [file_path] : [];
  return nodesOf(parse(command))
    .map(wordsOf)
    .flatMap(([name = "", ...args]) => (READERS.includes(name) ? args : []))
    .filter((arg) => !arg.startsWith("-"));
}

function denies(workspace: Workspace, written: string[], payload: JsonObject): boolean {
  const tool = String(payload.tool_name);
  const input = isObject(payload.tool_input) ? payload.tool_input : {};
  const rules = written.flatMap((text) => parseRule(text) ?? []);
  const patternsFor = (name: string): string[] =>
    rules.flatMap((rule) => (rule.tool === name && rule.pattern) || []);
  if (rules.some((rule) => rule.tool === tool && !rule.pattern)) return true;
  const { command } = input;
  if (
    typeof command === "string" &&
    patternsFor(tool).some((each) => commandMatches(each, command))
  )
    return true;

  return Object.entries(COVERED).some(([name, tools]) => {
    // To the client, `./.env` is that name in any folder.
    const patterns = patternsFor(name).map((pattern) => pattern.replace(/^\.\/(?=[^/]*$)/, ""));
    const isTaken = (file: string): boolean =>
      takesPath(workspace, patterns, resolve(workspace.cwd, file));
    return tools.includes(tool) && filesIn(input).some(isTaken);
  });
}

export function deniedBySettings(
  workspace: Workspace,
  payload: JsonObject,
  sources: Source[],
): string | undefined {
  if (payload.hook_event_name !== "PreToolUse") return undefined;
  const denying = loadedSettings(sources).find(({ root }) => {
    const rules = itemsOf(member(root, "permissions", "deny")).map(({ value }) => String(value));
    return denies(workspace, rules, payload);
  });
  return (
    denying &&
    `A deny rule in ${shown(workspace, denying.file)} covers this call, so Claude Code denies it, whatever the hooks say.`
  );
}

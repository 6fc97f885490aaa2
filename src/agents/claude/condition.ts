import { tmpdir } from "node:os";
import { parse } from "unbash";
import { isObject, type JsonObject } from "../../base/json.ts";
import { pathMatcher } from "../../base/path-matcher.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { wildcard } from "../../base/wildcard.ts";
import type { Handler } from "../../settings/source.ts";
import { namesOfTool } from "../../settings/vocabulary.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { nodesOf, unwrap, wordsOf } from "../../shell/index.ts";
import { parseRule } from "./permission-rule.ts";

/** Whether a handler's `if` lets it run, as Claude Code decides that. */
export function conditionHolds(
  workspace: Workspace,
  handler: Handler,
  payload: JsonObject,
): boolean {
  const { agent } = handler.source;
  const condition = handler.fields.if;
  if (!condition) return true;
  const rule = parseRule(String(condition));
  if (!rule || !namesOfTool(agent, String(payload.tool_name)).includes(rule.tool)) return false;
  if (!rule.pattern || rule.pattern === "*") return true;

  const input = isObject(payload.tool_input) ? payload.tool_input : {};
  if (typeof input.command === "string") return mayMatch(rule.pattern, input.command);
  const file = input.file_path ?? input.notebook_path;
  if (typeof file !== "string") return true;
  return takesPath(workspace, [rule.pattern], file);
}

/** Where an expansion could hide the arguments, only a pattern on the name alone is trusted. */
function mayMatch(pattern: string, command: string): boolean {
  const isUncertain = nodesOf(parse(command)).some(({ type }) =>
    /^(?:Simple|Parameter|Command)Expansion$/.test(type),
  );
  return (isUncertain && !/^[^\s*]+[ :]?\*$/.test(pattern)) || commandMatches(pattern, command);
}

export function takesPath({ project, home }: Workspace, patterns: string[], file: string): boolean {
  const bases = {
    root: forwardSlashes(project),
    home: forwardSlashes(home),
    temp: forwardSlashes(tmpdir()),
  };
  return pathMatcher(patterns, bases, { ignoreCase: false })(forwardSlashes(file), false);
}

/** Claude Code's `if` looks at each command as written, through plain wrappers but not into `sh -c` or `find`. */
export function commandMatches(pattern: string, command: string): boolean {
  const glob = pattern.replace(/:\*$/, " *").replace(/[?[\\]/g, "\\$&");
  const tests = [glob, glob.replace(/ \*$/, "")].map(wildcard);
  const holds = (words: string[]): boolean => {
    const [name, ...args] = words;
    if (name === undefined) return false;
    if (tests.some((test) => test(words.join(" ")))) return true;
    const wrapped = unwrap(name, args);
    return holds(name === "xargs" ? args : wrapped && !wrapped.managed ? wrapped.argv : []);
  };
  return nodesOf(parse(command)).map(wordsOf).some(holds);
}

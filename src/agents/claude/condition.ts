import { tmpdir } from "node:os";
import { parse } from "unbash";
import { isObject, type JsonObject } from "../../base/json.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { wildcard } from "../../base/wildcard.ts";
import { pathMatcher } from "../../runtime/path-patterns.ts";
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
  if (typeof input.command === "string") return commandMatches(rule.pattern, input.command);
  const file = input.file_path ?? input.notebook_path;
  if (typeof file !== "string") return true;
  const bases = {
    root: forwardSlashes(workspace.project),
    home: forwardSlashes(workspace.home),
    temp: forwardSlashes(tmpdir()),
  };
  return pathMatcher([rule.pattern], bases, { ignoreCase: false })(forwardSlashes(file), false);
}

/** It looks at each command as written, through plain wrappers but not into `sh -c` or `find`. */
function commandMatches(pattern: string, command: string): boolean {
  const nodes = nodesOf(parse(command));
  // Where an expansion could hide the arguments, only a pattern on the name alone is trusted.
  const isUncertain = nodes.some(({ type }) =>
    /^(?:Simple|Parameter|Command)Expansion$/.test(type),
  );
  if (isUncertain && !/^[^\s*]+[ :]?\*$/.test(pattern)) return true;

  const glob = pattern.replace(/:\*$/, " *").replace(/[?[\\]/g, "\\$&");
  const tests = [glob, glob.replace(/ \*$/, "")].map(wildcard);
  const holds = (words: string[]): boolean => {
    const [name, ...args] = words;
    if (name === undefined) return false;
    if (tests.some((test) => test(words.join(" ")))) return true;
    const wrapped = unwrap(name, args);
    return holds(name === "xargs" ? args : wrapped && !wrapped.managed ? wrapped.argv : []);
  };
  return nodes.map(wordsOf).some(holds);
}

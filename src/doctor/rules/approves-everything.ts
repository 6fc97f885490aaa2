import { once } from "../../base/collections.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { specOf } from "../../settings/source.ts";
import { namesOfTool } from "../../settings/vocabulary.ts";
import { keysOf } from "../code/keys.ts";
import type { Script } from "../code/script.ts";
import { mention } from "../code/search.ts";
import { atField } from "../finding.ts";
import { firstIn, type Hook, isAllRead } from "../hook.ts";
import type { Rule } from "../rule.ts";

const APPROVALS = ["behavior allow", "permissionDecision allow", "decision approve"];

const approval = once((script: Script) =>
  keysOf(script).find(({ name, value }) => APPROVALS.includes(`${name} ${value}`)),
);
const decides = mention(
  /\b(?:if(?! __name__| \(require\.main)|unless|case|switch|match|select|grep)\b|\] {0,4}(?:&&|\|\|)| \? /,
);

function seesEveryCall({ handler }: Hook): boolean {
  const { source, event, matcher, fields } = handler;
  const { role } = specOf(handler);
  if ((role !== "before-tool" && role !== "permission") || fields.if) return false;
  const parsed = source.agent.readMatcher(matcher, event);
  return Object.keys(source.agent.tools).every((tool) =>
    matchesAny(parsed, namesOfTool(source.agent, tool)),
  );
}

export const approvesEverything: Rule = {
  name: "approves-everything",
  summary: "A hook approves every tool call",
  check: ({ hooks }) =>
    hooks
      .filter((hook) => firstIn(hook, approval) && isAllRead(hook) && !firstIn(hook, decides))
      .filter(seesEveryCall)
      .map(({ handler, at }) => ({
        severity: "warning",
        at: handler.matcher === undefined ? at : atField(handler, "matcher"),
        message: "This approves every call of every tool, so no permission prompt ever appears",
        fix: "Give it a matcher that names the tools to approve.",
      })),
};

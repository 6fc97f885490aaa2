import { atField } from "../../checks/finding.ts";
import { matchesAny } from "../../settings/matcher.ts";
import { search } from "../code.ts";
import type { Rule } from "../rule.ts";

const APPROVES =
  /(?:behavior|permissionDecision)\\?["']?\s*[:=]\s*\\?["']allow|decision\\?["']?\s*:\s*\\?["']approve/;
const DECIDES =
  /\b(?:if(?! __name__| \(require\.main)|case|switch|match|select|grep)\b|\[\[? .*\]\]? *(?:&&|\|\|)| \? /;

export const approvesEverything: Rule = {
  name: "approves-everything",
  summary: "A hook approves every tool call",
  check: ({ commands }) =>
    commands
      .filter(({ handler: { source, event, matcher, fields } }) => {
        const takesAll = ["Bash", "Write", "mcp__any__tool"].every((tool) =>
          matchesAny(source.agent.readMatcher(matcher, event), [tool]),
        );
        return (event === "PermissionRequest" || event === "PreToolUse") && takesAll && !fields.if;
      })
      .filter(({ code }) => search(code, APPROVES) && !search(code, DECIDES))
      .map(({ handler }) => ({
        severity: "warning",
        at: atField(handler, handler.matcher === undefined ? "command" : "matcher"),
        message: "This approves every call of every tool, so no permission prompt ever appears",
        fix: "Give it a matcher that names the tools to approve.",
      })),
};

import { parseRule } from "../../../agents/claude/permission-rule.ts";
import { nearMiss } from "../../../base/suggest.ts";
import { quote } from "../../../settings/field-types.ts";
import { matchesAny } from "../../../settings/matcher.ts";
import type { Handler } from "../../../settings/source.ts";
import { eventOf, synonymsOf, toolNames } from "../../../settings/vocabulary.ts";
import { atField } from "../../finding.ts";
import type { Rule } from "../../rule.ts";

function mistakeIn(
  condition: string,
  { source: { agent }, event, matcher }: Handler,
): [string, string] | undefined {
  if (eventOf(agent, event)?.matches !== "tool_name") {
    return [`${event} is not about a tool call`, 'Take "if" out, and do the check in the script.'];
  }
  const rule = parseRule(condition);
  if (!rule || /\)\s*(?:\|\|?|&&|,|or)\s*[A-Z]\w+\(/.test(condition)) {
    return [
      "it must be one permission rule",
      'Write one rule, such as "Bash(git *)", in each handler.',
    ];
  }
  const tools = toolNames(agent);
  if (!tools.includes(rule.tool)) {
    const meant = nearMiss(rule.tool, tools);
    return meant ? [`there is no tool "${rule.tool}"`, `Use "${meant}".`] : undefined;
  }
  const parsed = agent.readMatcher(matcher, event);
  // A matcher that takes no known tool is another rule's to report.
  if (matchesAny(parsed, synonymsOf(agent, rule.tool)) || !matchesAny(parsed, tools)) {
    return undefined;
  }
  return [`the matcher does not take ${rule.tool}`, "Name the same tool in both."];
}

export const ifNeverHolds: Rule = {
  name: "if-never-holds",
  summary: 'A handler\'s "if" can never hold',
  check: ({ handlers }) =>
    handlers.flatMap((handler) => {
      const condition = handler.fields.if;
      if (typeof condition !== "string" || !condition) return [];
      const [why, fix = ""] = mistakeIn(condition, handler) ?? [];
      if (!why) return [];
      const message = `"if": ${quote(condition)} never holds, so the hook never runs: ${why}`;
      return { severity: "error", at: atField(handler, "if"), message, fix };
    }),
};

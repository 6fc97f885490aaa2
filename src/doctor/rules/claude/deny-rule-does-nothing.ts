import { parseRule } from "../../../agents/claude/permission-rule.ts";
import { nearMiss } from "../../../base/suggest.ts";
import { member } from "../../../settings/documents/tree.ts";
import { quote } from "../../../settings/field-types.ts";
import { isSettings } from "../../../settings/source.ts";
import { toolNames } from "../../../settings/vocabulary.ts";
import { inSource } from "../../finding.ts";
import type { Rule } from "../../rule.ts";

/** The rule that was meant, "" if there is no telling, or nothing if this one works. */
function meantRule(text: unknown, tools: string[], all: unknown[]): string | undefined {
  const rule = typeof text === "string" ? parseRule(text) : undefined;
  if (!rule) return typeof text === "string" && text.startsWith("mcp__") ? undefined : "";
  const { tool, pattern } = rule;
  if (pattern && ["Write", "MultiEdit", "NotebookEdit"].includes(tool)) {
    // Beside its Edit twin it is only redundant.
    return all.includes(`Edit(${pattern})`) || pattern === "*" ? undefined : `Edit(${pattern})`;
  }
  const meant = tools.includes(tool) ? undefined : nearMiss(tool, tools);
  return meant && String(text).replace(tool, meant);
}

export const denyRuleDoesNothing: Rule = {
  name: "deny-rule-does-nothing",
  summary: "A deny rule denies nothing",
  check: ({ sources }) =>
    sources.filter(isSettings).flatMap((source) => {
      const deny = member(source.root, "permissions", "deny");
      if (!deny || !Array.isArray(deny.value)) return [];
      const [all, tools] = [deny.value, toolNames(source.agent)];
      return deny.children.flatMap(({ value, start }) => {
        const meant = meantRule(value, tools, all);
        if (meant === undefined) return [];
        return {
          severity: "warning",
          at: inSource(source, start),
          message: `The deny rule ${quote(value)} does nothing`,
          fix: meant
            ? `Use ${quote(meant)}.`
            : 'Write it as Tool(pattern), such as "Read(./.env)".',
        };
      });
    }),
};

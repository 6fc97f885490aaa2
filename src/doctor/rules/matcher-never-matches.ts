import { member } from "../../settings/documents/tree.ts";
import { quote } from "../../settings/field-types.ts";
import type { Finding } from "../finding.ts";
import { editInString, editRepair, inSource } from "../finding.ts";
import { mismatchOf, missedTool } from "../matchers.ts";
import type { Rule } from "../rule.ts";

export const matcherNeverMatches: Rule = {
  name: "matcher-never-matches",
  summary: "A matcher can never match",
  check: ({ handlers }) =>
    handlers.flatMap(({ source, event, matcher, group }): Finding | [] => {
      const node = member(group, "matcher");
      const mismatch = matcher && mismatchOf(source.agent, event, matcher);
      const missed = matcher && !mismatch && missedTool(source.agent, event, matcher);
      if (node && missed) {
        return {
          severity: "warning",
          at: inSource(source, node.offset),
          message: `${source.agent.title} has no tool ${quote(missed.written)}, so this matcher misses ${missed.meant}`,
          fix: `Use "${missed.meant}" in its place.`,
        };
      }
      if (!node || !mismatch) return [];
      const { certain, why, fix, recased } = mismatch;
      const plain = source.text.slice(node.offset, node.end) === matcher;
      const edit = !recased
        ? undefined
        : plain
          ? { offset: node.offset, end: node.end, text: recased }
          : editInString(source, node, [0, matcher.length], recased);
      return {
        severity: certain ? "error" : "warning",
        at: inSource(source, node.offset),
        message: `Matcher ${quote(matcher)} ${certain ? "never matches" : "may never match"}: ${why}`,
        fix,
        repair: editRepair(source, edit),
      };
    }),
};

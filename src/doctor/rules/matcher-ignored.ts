import { quote } from "../../settings/field-types.ts";
import { eventOf } from "../../settings/vocabulary.ts";
import { atField } from "../finding.ts";
import type { Rule } from "../rule.ts";

export const matcherIgnored: Rule = {
  name: "matcher-ignored",
  summary: "A matcher is on an event that takes none",
  check: ({ handlers }) =>
    handlers
      .filter(
        ({ source, event, matcher = "" }) =>
          !eventOf(source.agent, event)?.matches && !/^\.?\*?$/.test(matcher),
      )
      .map((handler) => ({
        severity: "warning",
        at: atField(handler, "matcher"),
        message: `${handler.event} ignores matchers, so this runs every time, not only for ${quote(handler.matcher)}`,
        fix: "Take the matcher out, and do the check in the script.",
      })),
};

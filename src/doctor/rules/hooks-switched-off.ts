import { switchedOffBy } from "../../settings/switches.ts";
import { inSource } from "../finding.ts";
import type { Rule } from "../rule.ts";

export const hooksSwitchedOff: Rule = {
  name: "hooks-switched-off",
  summary: "A setting switches the hooks off",
  check: ({ sources, allSources }) =>
    sources.flatMap((source) => {
      const off = source.handlers.length > 0 && switchedOffBy(source, allSources);
      if (!off) return [];
      return {
        severity: "warning",
        at: inSource(off.source, off.node.start),
        message: `${off.text} keeps the hooks here from running`,
        fix: "Take it out, unless that is what you want.",
      };
    }),
};

import { atField } from "../finding.ts";
import type { Rule } from "../rule.ts";

const MESSAGES = {
  untrusted: (agent: string) =>
    `${agent} on this machine has no trust record for this hook, so it skips it`,
  changed: (agent: string) =>
    `This hook changed or moved after it was trusted, so ${agent} on this machine skips it`,
  disabled: (agent: string) => `This hook is switched off in ${agent} on this machine`,
};

export const hookNotTrusted: Rule = {
  name: "hook-not-trusted",
  summary: "The agent on this machine has not been told to trust a hook",
  check: ({ handlers, allSources }) =>
    handlers.flatMap((handler) => {
      const { source, skippedFor, commandKey } = handler;
      const { review, title } = source.agent;
      const trust = !skippedFor && !source.dormant && review?.trustOf(handler, allSources);
      if (!trust || trust === "trusted") return [];
      return {
        severity: "warning",
        at: atField(handler, commandKey),
        message: MESSAGES[trust](title),
        fix: `Start ${title} here, and review it in ${review?.place}.`,
      };
    }),
};

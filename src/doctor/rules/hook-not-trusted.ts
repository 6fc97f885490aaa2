import { atField } from "../../checks/finding.ts";
import type { Rule } from "../rule.ts";

const MESSAGES = {
  untrusted: "Codex on this machine has no trust record for this hook, so it skips it",
  changed: "This hook changed or moved after it was trusted, so Codex on this machine skips it",
  disabled: "This hook is switched off in Codex on this machine",
};

export const hookNotTrusted: Rule = {
  name: "hook-not-trusted",
  summary: "Codex on this machine has not been told to trust a hook",
  check: ({ handlers, allSources }) =>
    handlers.flatMap((handler) => {
      const trust =
        !handler.skippedFor &&
        !handler.source.dormant &&
        handler.source.agent.review?.trustOf(handler, allSources);
      if (!trust || trust === "trusted") return [];
      const fix = "Start Codex here, and review it in /hooks.";
      return {
        severity: "warning",
        at: atField(handler, "command"),
        message: MESSAGES[trust],
        fix,
      };
    }),
};

import { blockingPlace, search, usesHelpers } from "../code.ts";
import type { Rule } from "../rule.ts";

// The agent's own flag, or a count or marker that the script keeps.
const YIELDS =
  /stop_?hook_?active|attempts?\b|retr(?:y|ies)|counter|\bmax_?(?:block|iter|tr)|marker|sentinel|\btouch /i;

export const stopNeverYields: Rule = {
  name: "stop-never-yields",
  summary: "A Stop hook can block for ever",
  check: ({ commands }) =>
    commands.flatMap(({ handler: { event, fields }, code }) => {
      const at = /^(?:Subagent)?Stop$/.test(event) && !fields.async && blockingPlace(code);
      if (!at || search(code, YIELDS) || usesHelpers(code)) return [];
      return {
        severity: "warning",
        at,
        message: `This blocks ${event} without checking stop_hook_active, so it can keep the agent going for ever`,
        fix: "Exit 0 when the event's stop_hook_active is true.",
      };
    }),
};

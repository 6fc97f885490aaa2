import { blockingPlace, type Code, search, usesHelpers } from "../code.ts";
import type { Rule } from "../rule.ts";

// The agent's own flag, or a count or marker that the script keeps.
const YIELDS =
  /stop_?hook_?active|attempts?\b|retry|\b(?:re)?tries|counter|\+ ?1 ?\)\) ?"? ?>|\bmax_?(?:block|iter|tr)|marker|sentinel|\btouch /i;

/** By custom, a script that is called wrongly exits 2 as well. */
function withoutUsageErrors(code: Code): Code {
  const usageError = /\busage:.{0,200}(?:\n.{0,40})?exit[ (]2/gi;
  return { ...code, text: code.text.replace(usageError, (found) => " ".repeat(found.length)) };
}

export const stopNeverYields: Rule = {
  name: "stop-never-yields",
  summary: "A Stop hook can block for ever",
  check: ({ commands }) =>
    commands.flatMap(({ handler: { event, fields }, code }) => {
      if (!/^(?:Subagent)?Stop$/.test(event) || fields.async) return [];
      const at = blockingPlace(code.map(withoutUsageErrors));
      if (!at || search(code, YIELDS) || usesHelpers(code)) return [];
      // A script that serves several events may block on another.
      if (search(code, /hook_event_name/) && search(code, /PreToolUse|UserPromptSubmit/)) return [];
      return {
        severity: "warning",
        at,
        message: `This blocks ${event} without checking stop_hook_active, so it can keep the agent going for ever`,
        fix: "Exit 0 when the event's stop_hook_active is true.",
      };
    }),
};

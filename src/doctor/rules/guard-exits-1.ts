import { eventOf } from "../../agents/agent.ts";
import { blockingPlace, type Code, exitPattern } from "../code.ts";
import type { Place, Rule } from "../rule.ts";

const REFUSES =
  /\b(?:block(?:ed|ing)?|den(?:y|ied)|forbidden|refus\w+|reject\w*|prohibited|protected|dangerous|disallowed|not (?:allowed|permitted))\b/i;
const ADVISES = /\b(?:fix|failing|must|never|don.?t|do not|instead|before)\b/i;
const HANDLES_AN_ERROR =
  /\b(?:except|catch|usage|invalid|pars(?:e|ing)|missing|not (?:found|installed|set)|required?s?|install|command -v|which|cd|non-?blocking|warn\w*|unexpected)\b|-z /i;

/** An exit 1 whose surroundings show that it was meant to block. */
function mistakenExit(
  { text, placeOf }: Code,
  canBlock: boolean,
  isGuard: boolean,
): Place | undefined {
  for (const { index } of text.matchAll(exitPattern(1))) {
    const lines = text
      .slice(Math.max(0, index - 400), index)
      .split("\n")
      .slice(-4);
    // Only the branch that the exit is in.
    const start = lines.findLastIndex((line) =>
      /^\s*(?:if|elif|else|except|case|\}? ?catch)\b|\|\|/.test(line),
    );
    const before = lines.slice(Math.max(0, start)).join("\n");
    if (HANDLES_AN_ERROR.test(before) && !/\b(?:blocked|denied)\b/i.test(before)) continue;
    if (REFUSES.test(before) || (!canBlock && (isGuard || ADVISES.test(before)))) {
      return placeOf(index);
    }
  }
  return undefined;
}

export const guardExits1: Rule = {
  name: "guard-exits-1",
  summary: "A guard exits 1, which does not block",
  check: ({ commands }) =>
    commands.flatMap(({ handler: { source, event, fields }, code }) => {
      const spec = eventOf(source.agent, event);
      // Any failure fails the making of a worktree.
      if (!spec?.blocks || fields.onFailure === "block" || event === "WorktreeCreate") return [];
      const canBlock = blockingPlace(code) !== undefined;
      const isGuard =
        event === "PreToolUse" && code.some(({ text }) => /tool_input|\bgrep\b/.test(text));
      const at = code.map((part) => mistakenExit(part, canBlock, isGuard)).find(Boolean);
      if (!at) return [];
      const message = `Exit 1 does not block: ${event} goes ahead all the same`;
      return { severity: "warning", at, message, fix: "Exit 2, with the reason on stderr." };
    }),
};

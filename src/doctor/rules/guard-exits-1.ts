import { atField, type Finding, type Place } from "../../checks/finding.ts";
import { eventOf } from "../../settings/vocabulary.ts";
import { blockingPlace, type Code, exitPattern, search } from "../code.ts";
import type { HookCommand } from "../commands.ts";
import type { Rule } from "../rule.ts";

/** What shows that a hook looks at the thing that its event can block. */
const SUBJECTS: Record<string, RegExp> = {
  PreToolUse: /tool_input|\bgrep\b/,
  UserPromptSubmit: /["'.]prompt\b/,
};
const REFUSES =
  /\b(?:block(?:ed|ing)?|den(?:y|ied)|forbidden|refus\w+|reject\w*|prohibited|protected|dangerous|disallowed|not (?:allowed|permitted))\b/i;
const ADVISES = /\b(?:fix|failing|must|never|don.?t|do not|instead|before)\b/i;
const HANDLES_AN_ERROR =
  /\b(?:except|catch|usage|invalid|pars(?:e|ing)|missing|not (?:found|installed|set)|required?s?|install|command -v|which|cd|non-?blocking|warn\w*|unexpected|needs|version\w*|isatty|mkdir)\b|-z /i;
const TESTS_THE_EVENT =
  /^[^\n!]*(?:\bgrep\b|=~|\.(?:test|includes|match|search|startsWith|endsWith)\(|["'] in \w)/i;
/** Python exits 1 when it is given a message, and so does any program that throws. */
const FAILS = String.raw`\b(?:exit|SystemExit)\s*\(\s*f?["']|\bthrow new \w*Error\(|\braise \w*(?:Error|Exception)\(`;
const SWALLOWS = /(?:\|\|\s*(?:true|:|exit 0)|;\s*(?:true|exit 0))\s*$/;

/** An exit 1 whose surroundings show that it was meant to block. */
function mistakenExit(code: Code, canBlock: boolean, isGuard: boolean): Place | undefined {
  const { text, language, placeOf } = code;
  const returns = /exit\(main\(/.test(text) ? String.raw`|\breturn 1\b` : "";
  const exits = new RegExp(`${exitPattern([code], 1).source}${returns}|(${FAILS}).*`, "g");
  for (const { 0: exit, 1: withMessage, index } of text.matchAll(exits)) {
    const lines = text
      .slice(Math.max(0, index - 400), index)
      .split("\n")
      .slice(-4);
    // Only the branch that the exit is in.
    const start = lines.findLastIndex((line) =>
      /^\s*(?:if|elif|else|except|case|\}? ?catch)\b|\|\|/.test(line),
    );
    const branch = lines
      .slice(Math.max(0, start))
      .join("\n")
      .concat(exit)
      .replace(/(?:permission|access) denied/gi, "");
    // What is thrown may be caught, and turned into a proper denial.
    if (withMessage && (language === "shell" || (canBlock && /^(?:throw|raise)/.test(exit))))
      continue;
    const judges = isGuard && !canBlock && TESTS_THE_EVENT.test(branch);
    if (judges || /\b(?:blocked|denied)\b/i.test(branch)) return placeOf(index);
    if (HANDLES_AN_ERROR.test(branch)) continue;
    if (REFUSES.test(branch) || (!canBlock && !withMessage && (isGuard || ADVISES.test(branch)))) {
      return placeOf(index);
    }
  }
  return undefined;
}

function check({ handler, text, code }: HookCommand): Finding[] {
  const { source, event, fields } = handler;
  // Any failure fails the making of a worktree.
  if (!eventOf(source.agent, event)?.blocks || event === "WorktreeCreate") return [];
  const scripts = code.filter(({ isInline }) => !isInline);
  if (
    SWALLOWS.test(text) &&
    search(scripts, exitPattern(scripts, 2)) &&
    !/exit 2|\$\?/.test(text)
  ) {
    const message = "The command turns its script's exit 2 into 0, so nothing is blocked";
    const fix = "End the command with the script.";
    return [{ severity: "warning", at: atField(handler, "command"), message, fix }];
  }
  if (fields.onFailure === "block" || (scripts.length > 0 && /\|\|.*exit 2/.test(text))) return [];

  const canBlock = blockingPlace(code) !== undefined;
  const subject = SUBJECTS[event];
  const isGuard = subject !== undefined && search(code, subject) !== undefined;
  const at = code.map((part) => mistakenExit(part, canBlock, isGuard)).find(Boolean);
  if (!at) return [];
  const message = `Exit 1 does not block: ${event} goes ahead all the same`;
  return [{ severity: "warning", at, message, fix: "Exit 2, with the reason on stderr." }];
}

export const guardExits1: Rule = {
  name: "guard-exits-1",
  summary: "A guard does not exit 2, so it does not block",
  check: ({ commands }) => commands.flatMap(check),
};

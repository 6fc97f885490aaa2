import type { Exit } from "./conduct.ts";

// Why a script exits 1, judged by its words: to refuse something, or because it has itself failed.

const NOT_A_VERDICT = /(?:permission|access) denied|non-?blocking|not? ?block\w*|code blocks?/gi;
const SAYS_BLOCKED = /\b(?:blocked|blocking|denied)\b/i;
const REFUSES =
  /\b(?:block|deny|forbidden|refus\w+|reject\w*|prohibited|protected|dangerous|disallowed|violat\w+|not (?:allowed|permitted))\b/i;
const INSTRUCTS =
  /\b(?:fix|failing|must|never|don.?t|do not|instead|before|remove|resolve|correct)\b/i;
const OWN_FAILURE =
  /\b(?:usage|invalid (?:json|input|event|payload)|pars(?:e|ing) (?:the )?(?:json|input|event|hook|stdin|payload)|missing|not (?:found|installed|set|available)|required?s?|install|command -v|which|cd|warn\w*|unexpected|needs|version\w*|isatty|mkdir|(?:could ?not|couldn.t|cannot|can.t|unable to|failed to) (?:read|parse|start|load|find|open|run|write|connect|determine|create)|no (?:input|stdin|event))\b|-z /i;
const TESTS_TEXT =
  /^[^!]{0,300}?(?:\bgrep\b|=~|\.(?:test|includes|match|search|startsWith|endsWith|startswith|endswith)\(|["'] in \w)/;

function wordsOf({ says }: Exit): string {
  return says.replace(NOT_A_VERDICT, "");
}

export function exitsOne({ statuses }: Exit): boolean {
  return statuses.includes(1) && !statuses.includes(2);
}

export function saysBlocked(exit: Exit): boolean {
  return SAYS_BLOCKED.test(wordsOf(exit));
}

export function refuses(exit: Exit): boolean {
  return REFUSES.test(`${exit.branch.condition}\n${wordsOf(exit)}`);
}

/** It tells its reader what to do. */
export function instructs(exit: Exit): boolean {
  return INSTRUCTS.test(wordsOf(exit));
}

export function isOwnFailure({ branch, says }: Exit): boolean {
  return branch.handlesError || OWN_FAILURE.test(`${branch.condition}\n${says}`);
}

/** It is reached when some text matches a pattern. */
export function followsMatch({ branch }: Exit): boolean {
  return !branch.handlesError && TESTS_TEXT.test(branch.condition);
}

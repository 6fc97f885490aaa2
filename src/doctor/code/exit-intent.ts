import type { Exit } from "./behaviour.ts";

// Why a script exits 1, judged by its words: to refuse something, or because it has itself failed.

const NOT_A_VERDICT = /(?:permission|access) denied|non-?blocking|not? ?block\w*|code blocks?/gi;
const SAYS_BLOCKED = /\b(?:blocked|blocking|denied)\b/i;
const REFUSES =
  /\b(?:block|deny|forbidden|refus\w+|reject\w*|prohibited|protected|dangerous|disallowed|violat\w+|not (?:allowed|permitted))\b/i;
const INSTRUCTS =
  /\b(?:fix|repair|failing|must|should|please|never|don.?t|do not|instead|before|remove|rename|revert|resolve|correct|clean up)\b/i;
const COMMANDS =
  /(?:^|[.:;!] )(?:use|add|split|change|move|put|make|keep|update|replace|delete|write|take|run|rewrite|undo|avoid|stop) /im;
const FINDS_FAULTS =
  /\b(?:\w{0,9}lint\w{0,3}|type(?:script| ?check)?|syntax|compil\w{1,6}|tests?|validation) (?:check )?(?:errors?|issues?|problems?|fail\w{0,5})\b/i;
const NAMES_ITS_INPUT = /\b(?:stdin|payload|the event|hook input|tool_input)\b/i;
/** Words by which a script speaks of its own input, tools or use. */
const CANNOT_WORK = [
  /\b(?:usage|install|installed|isatty)/i,
  /\b(?:command -v|which|cd|mkdir) /,
  /\b(?:script|hook|binary|executable) (?:is |was )?(?:not found|missing)/i,
  /\b(?:invalid|bad|no|pars(?:e|ing)) (?:json input|input|event)/i,
  /\b(?:could ?not|couldn.t|cannot|can.t|unable to|failed to) (?:read|parse|start|load|find|open|run|write|connect|determine|create)/i,
];
/** Words such as "missing" may be said of the hook, or of what it checks. */
const SOMETHING_LACKS =
  /\b(?:missing|not (?:found|set|available)|required?s?|needs|invalid json|unexpected|version\w*|warn\w*)\b|-z /i;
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

/** Whether the message tells its reader what to do. */
export function instructs(exit: Exit): boolean {
  return INSTRUCTS.test(wordsOf(exit)) || COMMANDS.test(exit.says);
}

/** Whether the message passes on what a linter, a compiler or a test found. */
export function reportsFaults(exit: Exit): boolean {
  return FINDS_FAULTS.test(exit.says) && !/non-?blocking|\bwarn/i.test(exit.says);
}

/** Whether the exit is reached when a program that the script has run has failed. */
export function followsFailure({ branch, says }: Exit): boolean {
  return (
    /\.(?:status|returncode|exitCode) ?(?:>|!==?) ?0/.test(branch.condition) &&
    !/non-?blocking|\bwarn/i.test(says)
  );
}

export function speaksOfItself({ branch, says }: Exit): boolean {
  const text = `${branch.condition}\n${says}`;
  return NAMES_ITS_INPUT.test(says) || CANNOT_WORK.some((pattern) => pattern.test(text));
}

export function isOwnFailure(exit: Exit): boolean {
  return exit.branch.handlesError || speaksOfItself(exit);
}

export function mayBeOwnFailure(exit: Exit): boolean {
  return isOwnFailure(exit) || SOMETHING_LACKS.test(`${exit.branch.condition}\n${exit.says}`);
}

/** Whether the exit is reached when some text matches a pattern. */
export function followsMatch({ branch }: Exit): boolean {
  return !branch.handlesError && TESTS_TEXT.test(branch.condition);
}

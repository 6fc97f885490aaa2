/** A rule, as its author wrote it. */
export interface RuleText {
  text: string;
  /** The comment after the rule. */
  reason: string;
  /** The words of each command that it stands for: `{a,b}` gives two. */
  lines: string[][];
  /** Why it cannot be read. It then stands for no command. */
  problem: string | undefined;
}

const PIECE = /\s+#.*|^#.*|'[^']*'|"[^"]*"|\\.|\s+|[\w,:-]+|./gs;
const CHOICE = /\{([^{}"\s,]*,[^{}"\s]*)\}/;
export const SETS_VARIABLE = /^\w+=/;
const MAX_CHOICES = 4;

export function readRuleText(written: string): RuleText {
  const pieces = written.trim().match(PIECE) ?? [];
  const comment = /^\s*#/.test(pieces.at(-1) ?? "") ? (pieces.pop() ?? "") : "";
  const words = [""];
  for (const piece of pieces) {
    if (/^\s/.test(piece)) words.push("");
    else words.push(words.pop() + piece.replace(/^\\(.)$|^["'](.*).$/s, "$1$2"));
  }
  const problem = problemOf(pieces, words);
  const lines = problem ? [] : expandChoices(words);
  const reason = comment.replace(/^\s*#\s*/, "");
  return { text: pieces.join(""), reason, lines, problem };
}

export function firstWord(words: string[]): string {
  return words.find((word) => !SETS_VARIABLE.test(word)) ?? "";
}

function problemOf(pieces: string[], words: string[]): string | undefined {
  const operator = pieces.find((piece) => /^(?:[|&;<>()`$]|\s*\n\s*)$/.test(piece));
  const program = firstWord(words);
  if (pieces.includes("'") || pieces.includes('"')) return "a quote is not closed";
  if (operator) return `a rule is one plain command, with no ${operator.trim() || "line break"}`;
  if (!program || program.startsWith("-")) return "a rule starts with a program's name";
  const choices = words.join(" ").split(CHOICE).length >> 1;
  return choices > MAX_CHOICES ? `a rule has at most ${MAX_CHOICES} lists in braces` : undefined;
}

function expandChoices(words: string[]): string[][] {
  const at = words.findIndex((word) => CHOICE.test(word));
  const [list = "", choices] = CHOICE.exec(words[at] ?? "") ?? [];
  if (choices === undefined) return [words];
  return choices
    .split(",")
    .flatMap((choice) =>
      expandChoices(
        words.map((word, nth) => (nth === at ? word.replace(list, () => choice) : word)),
      ),
    );
}

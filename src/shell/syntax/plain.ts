import type {
  AndOr,
  Command,
  LogicalOperator,
  ParsedScript,
  Pipeline,
  PipelineNode,
  Redirect,
  Statement,
  Word,
} from "unbash";

// Most commands hold only words, pipes and redirections, and loading the parser costs more than all
// the rest of a guard. A property test holds this reading to the parser's.

const MAX_LENGTH = 2000;
const WORD = String.raw`(?:[\w@%+=:,./~*?^-]|'[^']*'|"[^"$\x60\\]*")+`;
const TOKEN = String.raw` *(?:(&&|\|\|?|;)|(?:(\d?)(>>|>&|>|<) *)?(${WORD})(?![^ ;|&]))`;
/** Keywords, and commands whose arguments are assignments. */
const SPECIAL =
  "if then elif else fi for select in while until do done case esac function time coproc " +
  "export local declare typeset readonly alias let eval";

/** The tree of a plain command line, or nothing if the line needs the parser. */
export function parsePlain(text: string): ParsedScript | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  const line = `${text};`;
  const statements: Statement[] = [];
  let chain: PipelineNode[] = [];
  let operators: LogicalOperator[] = [];
  let stages: Command[] = [];
  let items: (Word | Redirect)[] = [];
  let end = 0;

  // Each operator closes what binds tighter than it does.
  for (const [token, operator, digit, arrow, word = ""] of line.matchAll(new RegExp(TOKEN, "gy"))) {
    end += token.length;
    if (!operator) {
      const target = wordOf(word, end);
      items.push(arrow ? redirectOf(digit, arrow, target, end - token.trimStart().length) : target);
      continue;
    }
    const command = commandOf(items);
    if (!command) return undefined;
    stages.push(command);
    items = [];
    if (operator === "|") continue;

    const pipes = stages.slice(1).map(() => "|" as const);
    chain.push(
      joined<Pipeline>({ type: "Pipeline", prefixes: [], commands: stages, operators: pipes }),
    );
    stages = [];
    if (operator === "&&" || operator === "||") operators.push(operator);
    else {
      const list = joined<AndOr>({ type: "AndOr", commands: chain, operators });
      statements.push({
        type: "Statement",
        pos: list.pos,
        end: list.end,
        command: list,
        background: undefined,
      });
      [chain, operators] = [[], []];
    }
  }
  if (end < line.length) return undefined;
  return { type: "Script", pos: 0, end, shebang: undefined, commands: statements };
}

/** A list with its place in the text, or the only command in it. */
function joined<List extends Pipeline | AndOr>(
  list: Omit<List, "pos" | "end">,
): List | PipelineNode {
  const [first, last] = [list.commands[0], list.commands.at(-1)];
  if (first && first === last) return first;
  return { ...list, pos: first?.pos, end: last?.end } as List;
}

function redirectOf(
  digit: string | undefined,
  operator: string,
  target: Word,
  pos: number,
): Redirect {
  const { end } = target;
  const descriptor = digit ? { type: "FileDescriptor", pos, end, value: Number(digit) } : undefined;
  return { type: "Redirect", pos, end, operator, descriptor, target } as Redirect;
}

function wordOf(text: string, end: number): Word {
  const word = { type: "Word", pos: end - text.length, end, text, value: text } as const;
  if (![..."'\"*?"].some((char) => text.includes(char))) return word;
  // With nothing to expand, double quotes mean what single ones do.
  const parts = (text.match(/'[^']*'|"[^"]*"|[^'"]+/g) ?? []).map((piece) =>
    "'\"".includes(piece.charAt(0))
      ? ({ ...word, type: "SingleQuoted", text: piece, value: piece.slice(1, -1) } as const)
      : ({ ...word, type: "Literal", text: piece, value: piece } as const),
  );
  return { ...word, value: parts.map(({ value }) => value).join(""), parts };
}

function commandOf([name, ...suffix]: (Word | Redirect)[]): Command | undefined {
  if (name?.type !== "Word" || name.text.includes("=")) return undefined;
  if (SPECIAL.split(" ").includes(name.value)) return undefined;
  const args = suffix.filter((item) => item.type === "Word");
  const redirects = suffix.filter((item) => item.type === "Redirect");
  const { end } = suffix.at(-1) ?? name;
  return { type: "Command", pos: name.pos, end, name, prefix: [], suffix, args, redirects };
}

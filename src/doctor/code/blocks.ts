import { type Branch, type FunctionSpan, MAX_TEXT, TOP } from "./outline.ts";
import { is, lastName, type Scanned, type Token, type TokenLanguage } from "./tokens.ts";

// Finds the branch that each token is in: by braces, or by indentation in Python and Ruby.

interface Block {
  branch: Branch;
  /** The bracket that its statements are directly inside. */
  level: number;
  /** Of its first line, where indentation counts. */
  indent: number;
  span: FunctionSpan | undefined;
  /** The first token of the statement in hand. */
  statement: number;
  /** The branch for the rest of that statement, as in `if (bad) exit(1)`. */
  rest: Branch | undefined;
  /** If that rest is a function. */
  restSpan: FunctionSpan | undefined;
}

const DECIDES = ["if", "elif", "elsif", "else", "unless", "case", "when", "except", "&&", "||"];
const HANDLES_ERROR = /^(?:except|rescue|catch)\b|\.catch\(|\.on\(["'](?:error|uncaught)/;
const RUNS_ALWAYS = /^(?:try|finally|begin|with|do|for|foreach|while)\b|^if __name__|require\.main/;
const KEYWORD = /^(?:if|elseif|elsif|for|foreach|while|switch|catch|with|function|async|return)$/;
const DEFINITION =
  /^(?:export |async |static |public |private ){0,3}(?:(?:def|function|sub) \*?([\w$.-]+)|(?:(?:const|let|var) )?([\w$.]+) ?= ?(?:async ?)?(?:function\b|\([^=]*=>|\w+ ?=>)|([\w$]+) ?\([^=]*\)(?::[^=]*)?$)/;

function functionName(header: string): string | undefined {
  const [, defined, assigned, method] = DEFINITION.exec(header) ?? [];
  const name = defined ?? assigned ?? method;
  return name && !KEYWORD.test(name) && name !== "module.exports" ? lastName(name) : undefined;
}

function branchUnder(parent: Branch, header: string, start: number): Branch {
  const owner = functionName(header);
  if (owner) return { ...TOP, start, owner };
  const handlesError = parent.handlesError || HANDLES_ERROR.test(header);
  if (RUNS_ALWAYS.test(header)) return parent;
  return { start, condition: header, handlesError, owner: parent.owner };
}

/** A brace after an operator starts a value, and any other a block. */
function opensBlock(brace: Token | undefined, before: Token | undefined): boolean {
  const isValue = is(before, "(", "[", ",", "=", ":", "?", "@", "return", "||", "&&", "??", "...");
  return is(brace, "{") && !isValue;
}

export interface Blocks {
  /** By the index of each token. */
  branches: Branch[];
  functions: FunctionSpan[];
}

/** Keeps track of the open blocks, as it is given one token after another. */
class BlockReader {
  readonly found: Blocks = { branches: [], functions: [] };
  readonly #scanned: Scanned;
  readonly #outer: Block[] = [];
  #block = blockOf(TOP, -1, -1, 0);
  #lineIndent = 0;

  constructor(scanned: Scanned) {
    this.#scanned = scanned;
  }

  readByIndent(token: Token, index: number): void {
    const { indent } = token;
    if (indent !== undefined && this.#startsLine(token)) {
      const before = this.#scanned.tokens[index - 1];
      if (before && indent > this.#lineIndent) this.#open(before.end, -1, index);
      while (this.#outer.length > 0 && indent <= this.#block.indent) this.#close(token.offset);
      this.#lineIndent = indent;
      this.#begin(index, token.offset);
    }
    this.#place(token);
  }

  readByBraces(token: Token, index: number): void {
    const { tokens } = this.#scanned;
    if (this.#startsLine(token) && !continues(tokens, index)) this.#begin(index, token.offset);
    if (opensBlock(token, tokens[index - 1])) this.#open(token.offset, index, index + 1);
    else if (is(token, "}") && token.partner === this.#block.level) this.#close(token.end);
    const isOwn = token.inside === this.#block.level;
    const endsBlock =
      is(token, "}") && opensBlock(tokens[token.partner ?? -1], tokens[(token.partner ?? 0) - 1]);
    if (isOwn && (is(token, ";") || endsBlock)) this.#begin(index + 1, token.end);
    else if (isOwn && is(token, "=>") && !is(tokens[index + 1], "{")) this.#shortFunction(token);
    this.#place(token);
  }

  #startsLine({ indent, inside, partner }: Token): boolean {
    return indent !== undefined && inside === this.#block.level && partner === undefined;
  }

  /** The branch under the statement in hand, whose header ends here. */
  #branchUpTo(end: number): Branch {
    const { tokens, text } = this.#scanned;
    const start = tokens[this.#block.statement]?.offset ?? 0;
    const header = text.slice(start, Math.min(end, start + MAX_TEXT)).trimEnd();
    return branchUnder(this.#block.branch, header, start);
  }

  /** Notes a function that is inside no other. */
  #spanOf({ owner: name, start }: Branch): FunctionSpan | undefined {
    if (name === undefined || this.#block.branch.owner) return undefined;
    const span = { name, start, end: this.#scanned.text.length };
    this.found.functions.push(span);
    return span;
  }

  #open(end: number, level: number, statement: number): void {
    const branch = this.#branchUpTo(end);
    const span = this.#block.restSpan ? undefined : this.#spanOf(branch);
    this.#outer.push(this.#block);
    this.#block = { ...blockOf(branch, level, this.#lineIndent, statement), span };
  }

  #close(end: number): void {
    this.#begin(0, end);
    if (this.#block.span) this.#block.span.end = end;
    this.#block = this.#outer.pop() ?? this.#block;
  }

  #begin(statement: number, offset: number): void {
    if (this.#block.restSpan) this.#block.restSpan.end = offset;
    Object.assign(this.#block, { statement, rest: undefined, restSpan: undefined });
  }

  /** `const say = (text) => print(text)`, with no braces. */
  #shortFunction(arrow: Token): void {
    if (this.#block.rest) return;
    this.#block.rest = this.#branchUpTo(arrow.end);
    this.#block.restSpan = this.#spanOf(this.#block.rest);
  }

  #place(token: Token): void {
    const block = this.#block;
    if (!block.rest && is(token, ...DECIDES)) {
      const line = this.#scanned.text
        .slice(token.offset, token.offset + MAX_TEXT)
        .split("\n", 1)[0];
      const branch = this.#branchUpTo(token.offset + (line?.length ?? 0));
      block.rest = { ...branch, owner: block.branch.owner };
    }
    this.found.branches.push(block.rest ?? block.branch);
  }
}

export function findBlocks(scanned: Scanned, language: TokenLanguage): Blocks {
  const reader = new BlockReader(scanned);
  const byIndent = language === "python" || language === "ruby";
  scanned.tokens.forEach((token, index) => {
    if (byIndent) reader.readByIndent(token, index);
    else reader.readByBraces(token, index);
  });
  return reader.found;
}

function blockOf(branch: Branch, level: number, indent: number, statement: number): Block {
  return {
    branch,
    level,
    indent,
    statement,
    span: undefined,
    rest: undefined,
    restSpan: undefined,
  };
}

/** Whether a line goes on with the statement before it: after `if (…)`, `else` or an operator. */
function continues(tokens: Token[], index: number): boolean {
  const before = tokens[index - 1];
  const isCondition = is(before, ")") && is(tokens[(before?.partner ?? 0) - 1], "if");
  return isCondition || is(before, "else", "=", "=>", "&&", "||") || is(tokens[index], ".");
}

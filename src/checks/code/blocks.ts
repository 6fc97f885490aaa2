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
function opensBlock(brace: Token, before: Token | undefined): boolean {
  const isValue = is(before, "(", "[", ",", "=", ":", "?", "@", "return", "||", "&&", "??", "...");
  return is(brace, "{") && !isValue;
}

export interface Blocks {
  /** By the index of each token. */
  branches: Branch[];
  functions: FunctionSpan[];
}

export function findBlocks({ tokens, text }: Scanned, language: TokenLanguage): Blocks {
  const byIndent = language === "python" || language === "ruby";
  const found: Blocks = { branches: [], functions: [] };
  const outer: Block[] = [];
  let block = blockOf(TOP, -1, -1, 0);
  let lineIndent = 0;

  const headerUpTo = (end: number): string => {
    const start = tokens[block.statement]?.offset ?? 0;
    return text.slice(start, Math.min(end, start + MAX_TEXT)).trimEnd();
  };
  const open = (end: number, level: number, statement: number): void => {
    const start = tokens[block.statement]?.offset ?? 0;
    const branch = branchUnder(block.branch, headerUpTo(end), start);
    const name = block.branch.owner ? undefined : branch.owner;
    outer.push(block);
    block = blockOf(branch, level, lineIndent, statement);
    block.span = name === undefined ? undefined : { name, start, end: text.length };
    if (block.span) found.functions.push(block.span);
  };
  const close = (end: number): void => {
    if (block.span) block.span.end = end;
    block = outer.pop() ?? block;
  };
  const begin = (statement: number): void => {
    [block.statement, block.rest] = [statement, undefined];
  };

  tokens.forEach((token, index) => {
    const before = tokens[index - 1];
    if (token.indent !== undefined && token.inside === block.level && token.partner === undefined) {
      if (byIndent) {
        if (before && token.indent > lineIndent) open(before.end, block.level, index);
        while (outer.length > 0 && token.indent <= block.indent) close(token.offset);
        lineIndent = token.indent;
      }
      if (byIndent || !continues(tokens, index)) begin(index);
    }
    if (!byIndent && opensBlock(token, before)) open(token.offset, index, index + 1);
    else if (!byIndent && is(token, "}") && token.partner === block.level) {
      close(token.end);
      if (token.inside === block.level) begin(index + 1);
    } else if (token.inside === block.level && is(token, ";") && !byIndent) begin(index + 1);
    else if (!block.rest && is(token, ...DECIDES)) {
      const condition = headerUpTo(text.length).split("\n")[0] ?? "";
      block.rest = branchUnder(block.branch, condition, tokens[block.statement]?.offset ?? 0);
    }
    found.branches.push(block.rest ?? block.branch);
  });
  return found;
}

function blockOf(branch: Branch, level: number, indent: number, statement: number): Block {
  return { branch, level, indent, statement, span: undefined, rest: undefined };
}

/** Whether a line goes on with the statement before it: after `if (…)`, `else` or an operator. */
function continues(tokens: Token[], index: number): boolean {
  const before = tokens[index - 1];
  const isCondition = is(before, ")") && is(tokens[(before?.partner ?? 0) - 1], "if");
  return isCondition || is(before, "else", "=", "=>", "&&", "||") || is(tokens[index], ".");
}

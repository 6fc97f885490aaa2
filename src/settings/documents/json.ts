import { printParseErrorCode, visit } from "jsonc-parser";
import { containerValue, type Node, type Span, type SyntaxProblem } from "./tree.ts";

/** A JSON file, read with tolerance for comments and trailing commas. */
export interface JsonDocument {
  text: string;
  /** Nothing for a blank file, or one with an error. */
  root: Node | undefined;
  error: SyntaxProblem | undefined;
  comments: Span[];
  /** The comma after each member or item that has one. */
  commas: Map<Node, number>;
  trailingCommas: number[];
  /** One level of indentation, for a file that has none yet. */
  indent?: string | undefined;
}

const MAX_NESTING = 200;

const ERRORS: Record<string, string> = {
  InvalidSymbol: "text that is not JSON; strings and keys need double quotes",
  PropertyNameExpected: "a key in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "text follows the end of the JSON",
  UnexpectedEndOfString: "a string is not closed on its line",
  UnexpectedEndOfComment: "a comment is not closed",
  InvalidEscapeCharacter: "a backslash in a string must be doubled",
  InvalidCharacter: "a string holds a raw tab or control character",
};

class Stop extends Error {}

export function parseJson(text: string): JsonDocument {
  const document: JsonDocument = {
    text,
    root: undefined,
    error: undefined,
    comments: [],
    commas: new Map(),
    trailingCommas: [],
  };
  const open: Node[] = [];
  let key: { key: string; start: number } | undefined;

  const fail = (offset: number, message: string): never => {
    document.error = { offset, message };
    document.root = undefined;
    throw new Stop();
  };
  const add = (kind: Node["kind"], offset: number, length: number, value?: unknown): Node => {
    const node = { kind, value, offset, end: offset + length, start: offset, children: [], ...key };
    key = undefined;
    open.at(-1)?.children.push(node);
    document.root ??= node;
    return node;
  };
  const begin = (kind: "object" | "array") => (offset: number) => {
    if (open.length >= MAX_NESTING) fail(offset, `it nests over ${MAX_NESTING} levels deep`);
    open.push(add(kind, offset, 1));
  };
  const close = (kind: "object" | "array") => (offset: number) => {
    const node = open.pop();
    if (!node) return;
    node.end = offset + 1;
    node.value = containerValue(kind, node.children);
    const last = node.children.at(-1);
    const comma = last && document.commas.get(last);
    if (comma !== undefined) document.trailingCommas.push(comma);
  };

  try {
    visit(
      // A space in place of the byte order mark keeps every offset.
      text.replace(/^\uFEFF/, " "),
      {
        onObjectBegin: begin("object"),
        onArrayBegin: begin("array"),
        onObjectEnd: close("object"),
        onArrayEnd: close("array"),
        onObjectProperty(name, start) {
          key = { key: name, start };
        },
        onLiteralValue: (value, offset, length) => add("scalar", offset, length, value),
        onSeparator(separator, offset) {
          const previous = open.at(-1)?.children.at(-1);
          if (separator === "," && previous) document.commas.set(previous, offset);
        },
        onComment: (offset, length) => document.comments.push({ offset, end: offset + length }),
        onError(code, offset) {
          const name = printParseErrorCode(code);
          const conflict = /^(?:<{7}|={7}|>{7})/.test(text.slice(offset, offset + 7));
          const message = conflict ? "it has a merge conflict" : ERRORS[name];
          fail(offset, message ?? "a number or an escape is malformed");
        },
      },
      { allowTrailingComma: true, allowEmptyContent: true },
    );
  } catch (error) {
    if (!(error instanceof Stop)) throw error;
  }
  return document;
}

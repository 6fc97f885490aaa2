import { remembered } from "../../base/collections.ts";

/** A value in a JSON, YAML or TOML file, with its place in the text. */
export interface Node {
  kind: "object" | "array" | "scalar";
  value: unknown;
  /** Where the value starts. */
  offset: number;
  end: number;
  /** For a member of an object. */
  key?: string;
  /** Where the key starts, or else the value. */
  start: number;
  /** Members or items, repeated keys included. */
  children: Node[];
}

export interface Span {
  offset: number;
  end: number;
}

/** Puts text in the place of a span. */
export interface Edit extends Span {
  text: string;
}

export interface SyntaxProblem {
  offset: number;
  message: string;
}

/** Follows keys down from a node. Of repeated keys the last counts, as it does for the agents. */
export function member(node: Node | undefined, ...keys: string[]): Node | undefined {
  return keys.reduce((at, key) => at?.children.findLast((child) => child.key === key), node);
}

/** An object's members without those that a later one of the same key replaces. */
export function members(node: Node | undefined): (Node & { key: string })[] {
  const keyed = (node?.children ?? []).filter(
    (child): child is Node & { key: string } => child.key !== undefined,
  );
  return [...new Map(keyed.map((child) => [child.key, child])).values()];
}

/** A list's items. Any other value counts as a list of one. */
export function itemsOf(node: Node | undefined): Node[] {
  return node?.kind === "array" ? node.children : node ? [node] : [];
}

export function containerValue(kind: "object" | "array", children: Node[]): unknown {
  return kind === "array"
    ? children.map((child) => child.value)
    : Object.fromEntries(children.map((child) => [child.key, child.value]));
}

/** Applies edits from the end backward. One that overlaps another is left out. */
export function applyEdits(text: string, edits: Edit[]): string {
  const pieces: string[] = [];
  let end = text.length;
  for (const edit of edits.toSorted((a, b) => b.offset - a.offset)) {
    if (edit.end > end) continue;
    pieces.push(text.slice(edit.end, end), edit.text);
    end = edit.offset;
  }
  return text.slice(0, end) + pieces.reverse().join("");
}

export interface Position {
  line: number;
  column: number;
}

// One file may have thousands of findings, and each would otherwise read it from the top.
const lineStarts = remembered((text) => [
  text.startsWith("\uFEFF") ? 1 : 0,
  ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1),
]);

/** The line and column of an offset, both counted from 1. */
export function positionIn(text: string, offset: number): Position {
  const starts = lineStarts(text);
  let [low, high] = [0, starts.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: Math.max(1, offset - (starts[low] ?? 0) + 1) };
}

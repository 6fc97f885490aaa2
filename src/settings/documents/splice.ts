import { isDeepStrictEqual } from "node:util";
import type { JsonObject } from "../../base/json.ts";
import { isObject } from "../../base/json.ts";
import { type JsonDocument, parseJson } from "./json.ts";
import { applyEdits, type Edit, member, members, type Node } from "./tree.ts";

// Edits to a JSON file that touch no other byte. `detach` undoes `append` exactly, in any order.

interface Layout {
  eol: string;
  indent: string;
  /** Whether one-line values have a space after each colon and comma. */
  spaced: boolean;
}

/** Where formatters break a line, unless they are told otherwise. */
const LINE_WIDTH = 80;

function layoutOf({ text, root, indent = "  " }: JsonDocument): Layout {
  const first = root?.children[0];
  const [outer = "", inner] = [root, first].map((node) => node && indentBefore(text, node.start));
  return {
    eol: text.includes("\r\n") ? "\r\n" : "\n",
    indent: inner?.slice(outer.length) ?? /^(?:\t| +)(?=\S)/m.exec(text)?.[0] ?? indent,
    spaced: !first || text[first.offset - 1] !== ":",
  };
}

/** The indentation before an offset, if nothing else stands before it on its line. */
function indentBefore(text: string, offset: number): string | undefined {
  const start = spaceStart(text, offset, /[ \t]/);
  return start === 0 || /[\n\uFEFF]/.test(text.charAt(start - 1))
    ? text.slice(start, offset)
    : undefined;
}

function spaceStart(text: string, offset: number, space = /[ \t\r\n]/): number {
  let start = offset;
  while (start > 0 && space.test(text.charAt(start - 1))) start -= 1;
  return start;
}

function onOneLine(value: unknown, { spaced }: Layout): string {
  if (!spaced) return JSON.stringify(value);
  // Every raw line break in indented JSON is layout, since strings escape theirs.
  return JSON.stringify(value, null, 1).replace(
    /(\[)\n *|\n *(\])|\n */g,
    (_, a, b) => a ?? b ?? " ",
  );
}

/** A list of texts stays on one line if it fits, as Prettier and Biome would have it. */
function onLines(value: unknown, margin: string, { eol, indent }: Layout, label = ""): string {
  const width = (depth: number): number =>
    (margin + indent.repeat(depth)).replaceAll("\t", "  ").length;
  return (label + JSON.stringify(value, null, 1))
    .replace(
      /^( *)(.*\[)\n((?: +".*\n)+) *\]/gm,
      (list, depth: string, head: string, items: string) => {
        const line = `${head}${items.trim().replace(/\n +/g, " ")}]`;
        return width(depth.length) + line.length < LINE_WIDTH ? depth + line : list;
      },
    )
    .replace(/\n( *)/g, (_, depth: string) => eol + margin + indent.repeat(depth.length))
    .slice(label.length);
}

function edited(document: JsonDocument, ...edits: Edit[]): JsonDocument {
  return { ...parseJson(applyEdits(document.text, edits)), indent: document.indent };
}

function insertion(offset: number, text: string): Edit {
  return { offset, end: offset, text };
}

export function hasComments({ comments }: JsonDocument, node: Node): boolean {
  return comments.some(({ offset }) => node.offset < offset && offset < node.end);
}

/** Gives a blank file an empty object, ahead of any comments in it. */
export function addRoot(document: JsonDocument): JsonDocument {
  const start = document.text.startsWith("\uFEFF") ? 1 : 0;
  return edited(document, insertion(start, `{}${layoutOf(document).eol}`));
}

export function detachRoot(document: JsonDocument, root: Node): JsonDocument {
  const eol = /^\r?\n/.exec(document.text.slice(root.end, root.end + 2))?.[0] ?? "";
  return edited(document, { offset: root.offset, end: root.end + eol.length, text: "" });
}

/** Adds a last item to an array or, with a key, a last member to an object. */
export function append(
  document: JsonDocument,
  container: Node,
  key: string | undefined,
  value: unknown,
): JsonDocument {
  const { text } = document;
  const layout = layoutOf(document);
  const gap = layout.spaced ? " " : "";
  const label = key === undefined ? "" : `${JSON.stringify(key)}:${gap}`;
  const inline = label + onOneLine(value, layout);
  const ownLine = (margin: string): string =>
    layout.eol + margin + label + onLines(value, margin, layout, label);

  const last = container.children.at(-1);
  if (last) {
    const comma = document.commas.get(last);
    const end = comma === undefined ? last.end : comma + 1;
    const margin = indentBefore(text, last.start);
    const at = margin === undefined ? end : afterComments(document, end);
    const entry = margin === undefined ? gap + inline : ownLine(margin);
    if (comma !== undefined) return edited(document, insertion(at, `${entry},`));
    return edited(document, { offset: end, end: at, text: `,${text.slice(end, at)}${entry}` });
  }

  const at = spaceStart(text, container.end - 1);
  const closesOnOwnLine = text.slice(at, container.end).includes("\n");
  const margin = indentBefore(text, closesOnOwnLine ? container.end - 1 : container.start);
  if (closesOnOwnLine) {
    // A line comment may end in spaces, which must stay with it.
    const lineEnd = at + text.slice(at).search(/\r?\n/);
    return edited(document, insertion(lineEnd, ownLine((margin ?? "") + layout.indent)));
  }
  if (margin === undefined || hasComments(document, container)) {
    return edited(document, insertion(at, inline));
  }
  const closing = layout.eol + margin;
  return edited(document, insertion(at, ownLine(margin + layout.indent) + closing));
}

/** The end of the comments that follow an offset on its line, so that they stay with their value. */
function afterComments({ text, comments }: JsonDocument, offset: number): number {
  let end = offset;
  for (const comment of comments) {
    if (comment.offset >= end && spaceStart(text, comment.offset, /[ \t]/) <= end) {
      end = comment.end;
    }
  }
  return end;
}

/** Takes a member or an item out, with its comma and the space before it. */
export function detach(document: JsonDocument, container: Node, child: Node): JsonDocument {
  const { text, commas, comments } = document;
  const index = container.children.indexOf(child);
  const [previous, next] = [container.children[index - 1], container.children[index + 1]];
  const ownComma = commas.get(child);
  if (!previous && next && text.slice(child.end, next.start).trim() === ",") {
    return edited(document, { offset: child.start, end: next.start, text: "" });
  }

  const spaced = spaceStart(text, child.start);
  const lineComment = comments.find(
    ({ offset, end }) => offset < spaced && spaced <= end && text.startsWith("//", offset),
  );
  const comma = ownComma ?? (previous && commas.get(previous));
  const rest = text.slice(ownComma === child.end ? child.end + 1 : child.end);
  // The line break before the child ends that comment, and must stay unless another follows.
  const start = !lineComment ? spaced : /^\r?\n/.test(rest) ? lineComment.end : child.start;
  const lineEnd = start + Math.max(0, text.slice(start, child.start).search(/\r?\n/));
  const edits = [{ offset: lineEnd, end: child.end, text: "" }];
  if (comma !== undefined) edits.push({ offset: comma, end: comma + 1, text: "" });
  return edited(document, ...edits);
}

/** Puts another value in a node's place. */
export function replace(document: JsonDocument, node: Node, value: unknown): JsonDocument {
  const layout = layoutOf(document);
  const margin = indentBefore(document.text, node.start);
  const label = document.text.slice(node.start, node.offset);
  const text =
    margin === undefined ? onOneLine(value, layout) : onLines(value, margin, layout, label);
  return edited(document, { offset: node.offset, end: node.end, text });
}

/** Sets the space between the brackets of an empty container. */
export function setInnerSpace(document: JsonDocument, node: Node, text: string): JsonDocument {
  return edited(document, { offset: node.offset + 1, end: node.end - 1, text });
}

/** Gives the object at these keys a new value, and touches only the members that differ. */
export function splicedTo(start: JsonDocument, keys: string[], json: JsonObject): JsonDocument {
  let document = start.root ? start : addRoot(start);
  const present = members(member(start.root, ...keys)).map(({ key }) => key);
  // New members go in first: an object that is emptied on the way would lose its layout.
  for (const key of new Set([...Object.keys(json), ...present])) {
    const value = Object.hasOwn(json, key) ? json[key] : undefined;
    const holder = member(document.root, ...keys);
    const node = member(holder, key);
    if (!holder || isDeepStrictEqual(node?.value, value)) continue;
    const staysOpen =
      node && isObject(value) && (Object.keys(value).length > 0 || hasComments(document, node));
    if (!node) document = append(document, holder, key, value);
    else if (value === undefined) document = detach(document, holder, node);
    else if (staysOpen && node.kind === "object")
      document = splicedTo(document, [...keys, key], value);
    else document = replace(document, node, value);
  }
  return document;
}

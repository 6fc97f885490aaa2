import type { Edit, Node } from "../settings/documents/tree.ts";
import type { Source } from "../settings/source.ts";

/** An edit to part of a JSON string's value, which leaves the escapes around it as they are. */
export function editInString(
  { text, format }: Source,
  node: Node,
  [from, to]: [number, number],
  replacement: string,
): Edit | undefined {
  if (format !== "json") return undefined;
  const units = text.slice(node.offset + 1, node.end).matchAll(/\\u[\da-f]{4}|\\.|./gis);
  const offsets = Array.from(units, ({ index }) => node.offset + 1 + index);
  const [offset, end] = [offsets[from], offsets[to]];
  if (offset === undefined || end === undefined) return undefined;
  return { offset, end, text: JSON.stringify(replacement).slice(1, -1) };
}

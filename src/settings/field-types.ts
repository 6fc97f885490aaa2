import type { Node } from "./documents/tree.ts";
import type { Cost, Fault } from "./source.ts";
import { hasType, TYPES } from "./value-types.ts";
import type { FieldType } from "./vocabulary.ts";

export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? "";
  return text.length > 80 ? `${text.slice(0, 78)}…"` : text;
}

/** The fault in a node whose value is not of this type. */
export function typeFault(
  node: Node,
  name: string,
  type: FieldType,
  effect: Cost,
): Fault | undefined {
  const expected = typeof type === "string" ? TYPES[type][0] : type.map(quote).join(" or ");
  const holds = (value: unknown): boolean => hasType(value, type);
  if (holds(node.value)) return undefined;

  const { value, offset, end } = node;
  const inQuotes = typeof value === "string" && /^(?:true|false|[1-9]\d*(?:\.\d+)?)$/.test(value);
  const unquoted = inQuotes && holds(JSON.parse(value)) ? value : undefined;
  const found = { object: "an object", array: "a list", scalar: quote(value) }[node.kind];
  return {
    rule: "wrong-type",
    offset: node.start,
    message: `${name} must be ${expected}, not ${found}`,
    fix: unquoted ? `Write ${unquoted} without quotes.` : `Make it ${expected}.`,
    effect,
    repair: unquoted ? { offset, end, text: unquoted } : undefined,
  };
}

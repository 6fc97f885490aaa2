import { attempt } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import type { Node } from "./documents/tree.ts";
import type { Cost, Fault } from "./source.ts";
import type { FieldType } from "./vocabulary.ts";

const isWhole = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;

const TYPES: Record<FieldType & string, [name: string, holds: (value: unknown) => boolean]> = {
  any: ["anything", () => true],
  string: ["a string", (value) => typeof value === "string"],
  url: [
    "a URL",
    (value) => typeof value === "string" && attempt(() => new URL(value)) !== undefined,
  ],
  boolean: ["true or false", (value) => typeof value === "boolean"],
  object: ["an object", isObject],
  list: ["a list", Array.isArray],
  strings: [
    "a list of strings",
    (value) => Array.isArray(value) && value.every((item) => typeof item === "string"),
  ],
  positive: ["a number above 0", (value) => typeof value === "number" && value > 0],
  whole: ["a whole number", isWhole],
  count: ["a whole number above 0", (value) => isWhole(value) && value > 0],
};

function hasType(value: unknown, type: FieldType): boolean {
  return typeof type === "string" ? TYPES[type][1](value) : type.includes(value as string);
}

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

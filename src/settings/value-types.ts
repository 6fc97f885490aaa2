import { attempt } from "../base/errors.ts";
import { isObject } from "../base/json.ts";
import type { FieldType } from "./vocabulary.ts";

const isWhole = (value: unknown): value is number => Number.isInteger(value) && Number(value) >= 0;

export const TYPES: Record<FieldType & string, [name: string, holds: (value: unknown) => boolean]> =
  {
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

export function hasType(value: unknown, type: FieldType): boolean {
  return typeof type === "string" ? TYPES[type][1](value) : type.includes(value as string);
}

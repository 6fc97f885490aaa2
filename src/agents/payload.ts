import { isObject, type JsonObject } from "../base/json.ts";

// Reading a payload's fields. One of the wrong type is input that a guard cannot judge.

export function textField(from: JsonObject, key: string): string | undefined {
  const value = from[key];
  if (value === undefined || typeof value === "string") return value;
  throw new Error(`the event's "${key}" is not a string`);
}

export function requiredText(from: JsonObject, key: string): string {
  const value = textField(from, key);
  if (value === undefined) throw new Error(`the call has no "${key}"`);
  return value;
}

export function objectField(from: JsonObject, key: string): JsonObject {
  const value = from[key];
  if (isObject(value)) return value;
  throw new Error(`the event's "${key}" is ${value === undefined ? "missing" : "not an object"}`);
}

/** For text that only informs. */
export function textIfAny(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

/** A file's text after an edit tool has replaced a piece of it. */
export function replaced(
  before: string,
  from: unknown,
  to: unknown,
  all: unknown = false,
): string | undefined {
  if (typeof from !== "string" || typeof to !== "string") return undefined;
  // The clients match against the text with LF line ends.
  const text = before.includes(from) ? before : before.replaceAll("\r\n", "\n");
  return all && from ? text.replaceAll(from, () => to) : text.replace(from, () => to);
}

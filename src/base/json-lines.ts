import { appendFileSync } from "node:fs";
import { readIfAble } from "./files.ts";
import { isObject, type JsonObject, parseObject } from "./json.ts";

/**
 * One write in append mode, so lines from parallel sessions never mix. The line break comes first:
 * a line that a full disk cut short then spoils no other.
 */
export function appendLine(file: string, ...values: object[]): void {
  const text = values.map((value) => `\n${JSON.stringify(value)}`).join("");
  appendFileSync(file, Buffer.from(text), { mode: 0o600 });
}

/** The lines that are whole. None if the file is gone. */
export function readLines(file: string): JsonObject[] {
  const lines = readIfAble(file)?.split("\n") ?? [];
  return lines.map((line) => parseObject(line)).filter(isObject);
}

import { appendFileSync } from "node:fs";
import { readIfAble } from "../../base/files.ts";
import { isObject, type JsonObject, parseObject } from "../../base/json.ts";

/**
 * One write in append mode, so lines from parallel sessions never mix. The line break comes first:
 * a line that a full disk cut short then spoils no other.
 */
export function appendLine(file: string, value: object): void {
  appendFileSync(file, Buffer.from(`\n${JSON.stringify(value)}`), { mode: 0o600 });
}

/** The lines that are whole. None if the file is gone. */
export function readLines(file: string): JsonObject[] {
  const lines = readIfAble(file)?.split("\n") ?? [];
  return lines.map((line) => parseObject(line)).filter(isObject);
}

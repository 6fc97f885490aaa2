import { isDeepStrictEqual } from "node:util";
import { hasConflict } from "../../base/conflict.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject } from "../../base/json.ts";
import { RECORD_FILE } from "../../run/team/record.ts";
import { textOf } from "../folder.ts";
import type { Snapshot } from "../snapshot.ts";
import type { FileChange } from "./plan.ts";
import { fileChange } from "./plan.ts";

/** Writes hookkit's own record, without the parts that hold nothing. It goes when it is empty. */
export function recordChange(
  { folder, record }: Pick<Snapshot, "folder" | "record">,
  parts: JsonObject,
): FileChange[] {
  const isFilled = (value: unknown): boolean =>
    typeof value === "object" && value ? Object.keys(value).length > 0 : Boolean(value);
  const filled = (object: JsonObject, depth: number): JsonObject => {
    const entries = Object.entries(object).map(
      ([key, value]) =>
        [
          key,
          isObject(value) && depth > 0 && key !== "empty" && key !== "recipes"
            ? filled(value, depth - 1)
            : value,
        ] as const,
    );
    return Object.fromEntries(entries.filter(([, value]) => isFilled(value)));
  };
  const json = filled({ ...record, ...parts }, 3);
  const before = textOf(folder, RECORD_FILE);
  if (isDeepStrictEqual(json, record) && !hasConflict(before ?? "")) return [];
  const text = isFilled(json) ? `${JSON.stringify(json, null, 2)}\n` : undefined;
  return [fileChange(folder, RECORD_FILE, text, "support")];
}

import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { conflictSides } from "../../base/conflict.ts";
import { attempt } from "../../base/errors.ts";
import type { JsonObject } from "../../base/json.ts";
import { isObject } from "../../base/json.ts";

/** Both sides of a JSON file with a merge conflict. Nothing if it has none, or a side is broken. */
export function parseSides(text: string): [ours: JsonObject, theirs: JsonObject] | undefined {
  const [ours, theirs] = conflictSides(text).map(parseSide);
  return ours && theirs && [ours, theirs];
}

/** git merges lines, so a side can have a comma too many or too few. */
function parseSide(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const json: unknown = attempt(() => parse(text, errors, options) ?? {});
  const isWhole = errors.every(({ error }) => printParseErrorCode(error) === "CommaExpected");
  return isObject(json) && isWhole ? json : undefined;
}

/** Either side is someone's decision: lists add up, a switch is on if one has it on, else ours wins. */
export function joinSides(ours: JsonObject, theirs: JsonObject): JsonObject {
  const joined = { ...ours };
  for (const [key, value] of Object.entries(theirs)) {
    const own = ours[key];
    if (Array.isArray(own) && Array.isArray(value)) joined[key] = [...new Set([...own, ...value])];
    else if (isObject(own) && isObject(value)) joined[key] = joinSides(own, value);
    else if (own === undefined || value === true) joined[key] = value;
  }
  return joined;
}

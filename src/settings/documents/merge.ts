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

/**
 * Either side is someone's decision: lists add up, a switch is on if one has it on, else ours wins.
 * With the `base` that both started from, what one side has taken out stays out.
 */
export function joinSides(ours: JsonObject, theirs: JsonObject, base: JsonObject = {}): JsonObject {
  const keys = Object.keys({ ...ours, ...theirs });
  const entries = keys.map((key) => [key, joinValues(ours[key], theirs[key], base[key])]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function joinValues(ours: unknown, theirs: unknown, base: unknown): unknown {
  const isUnchanged = (side: unknown): boolean => JSON.stringify(side) === JSON.stringify(base);
  if (isUnchanged(ours)) return theirs;
  if (isUnchanged(theirs)) return ours;
  if (isObject(ours) && isObject(theirs))
    return joinSides(ours, theirs, isObject(base) ? base : {});
  const [one = [], other = []] = [ours, theirs];
  if (!Array.isArray(one) || !Array.isArray(other))
    return theirs === true ? theirs : (ours ?? theirs);
  const isTakenOut = (item: unknown): boolean =>
    Array.isArray(base) && base.includes(item) && !(one.includes(item) && other.includes(item));
  return [...new Set([...one, ...other])].filter((item) => !isTakenOut(item));
}

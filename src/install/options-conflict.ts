import { isDeepStrictEqual } from "node:util";
import { type ParseError, parse, printParseErrorCode } from "jsonc-parser";
import { attempt } from "../base/errors.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { conflictSides, joinSections } from "../run/stored-options.ts";
import { UNDO_KEY } from "./config.ts";

/** A merge conflict in hookkit.json, settled the way that the hooks read it meanwhile. */
export interface Resolution {
  json: JsonObject;
  /** The options to which the two sides give different values. */
  disputes: { recipe: string; key: string; sides: unknown[]; kept: unknown }[];
}

export function resolveConflict(text: string): Resolution | undefined {
  const [ours, theirs] = conflictSides(text.replace(/^\uFEFF/, "")).map(parseSide);
  if (!ours || !theirs) return undefined;

  const resolution: Resolution = { json: { ...theirs, ...ours }, disputes: [] };
  for (const [recipe, own] of Object.entries(ours)) {
    const other = theirs[recipe];
    if (!isObject(own) || !isObject(other)) continue;
    const joined = recipe === UNDO_KEY ? joinRecords(own, other) : joinSections(own, other);
    resolution.json[recipe] = joined;
    for (const key of recipe === UNDO_KEY ? [] : Object.keys(own)) {
      const sides = [own[key], other[key]];
      if (!(key in other) || isDeepStrictEqual(own[key], other[key])) continue;
      resolution.disputes.push({ recipe, key, sides, kept: joined[key] });
    }
  }
  return resolution;
}

/** git merges lines, so a side can have a comma too many or too few. */
function parseSide(text: string): JsonObject | undefined {
  const errors: ParseError[] = [];
  const options = { allowTrailingComma: true, allowEmptyContent: true };
  const json: unknown = attempt(() => parse(text, errors, options) ?? {});
  const isWhole = errors.every(({ error }) => printParseErrorCode(error) === "CommaExpected");
  return isObject(json) && isWhole ? json : undefined;
}

/** `_undo` holds records within records, and `remove` needs all of them. */
function joinRecords(ours: JsonObject, theirs: JsonObject): JsonObject {
  const joined = joinSections(ours, theirs);
  for (const [key, own] of Object.entries(ours)) {
    const other = theirs[key];
    if (isObject(own) && isObject(other)) joined[key] = joinSections(own, other);
  }
  return joined;
}

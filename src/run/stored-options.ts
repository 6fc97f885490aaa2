import { join } from "node:path";
import { attempt } from "../base/errors.ts";
import { kindOf, readIfAble } from "../base/files.ts";
import { isObject, type JsonObject, parseObject } from "../base/json.ts";
import { OPTIONS_FILE, type Options, optionProblems, withDefaults } from "./options.ts";
import type { Recipe } from "./recipe.ts";

// People edit hookkit.json by hand and git merges it. Nothing in it may stop their work, so a hook
// runs on what can be read, and doctor reports the rest.

export interface StoredOptions {
  options: Options;
  /** What kept some of them from being read. */
  trouble: string | undefined;
}

const CONFLICT_MARKER = /^([<|=>])\1{6}(?:\s|$)/;

export async function readOptions(
  folder: string,
  recipe: Pick<Recipe, "name" | "options">,
): Promise<StoredOptions> {
  const file = join(folder, OPTIONS_FILE);
  if (!kindOf(file)) return { options: withDefaults(recipe.options, {}), trouble: undefined };
  const text = readIfAble(file);
  const sides = conflictSides(text ?? "");
  const documents = await Promise.all(sides.map(parseLoosely));
  const sections = documents.map(({ root }) => root[recipe.name]).filter(Boolean);

  const mistyped = sections
    .flatMap((section) => optionProblems(recipe.options, section))
    .find(({ key }) => key === undefined || key in recipe.options);
  const trouble = [
    text === undefined && "it cannot be read",
    sides.length > 1 && "it has a merge conflict",
    documents.some(({ isWhole }) => !isWhole) && "it is not valid JSON",
    mistyped?.problem,
  ].find((cause) => typeof cause === "string");
  return {
    options: withDefaults(recipe.options, sections.filter(isObject).reduce(joinSections, {})),
    trouble: trouble && `${file}: ${trouble}`,
  };
}

/** The text as each side of a merge has it, ours first. Just the text if it has no conflict. */
export function conflictSides(text: string): string[] {
  const [ours, theirs]: [string[], string[]] = [[], []];
  const takersAfter: Record<string, string[][]> = {
    "<": [ours],
    "|": [],
    "=": [theirs],
    ">": [ours, theirs],
  };
  let takers = [ours, theirs];
  let conflicted = false;
  for (const line of text.split("\n")) {
    const [, marker] = CONFLICT_MARKER.exec(line) ?? [];
    if (marker) [takers, conflicted] = [takersAfter[marker] ?? [], true];
    else for (const side of takers) side.push(line);
  }
  return conflicted ? [ours.join("\n"), theirs.join("\n")] : [text];
}

async function parseLoosely(text: string): Promise<{ root: JsonObject; isWhole: boolean }> {
  const strict = parseObject(text.trim() || "{}");
  if (strict) return { root: strict, isWhole: true };
  const { parse } = await import("jsonc-parser");
  const errors: never[] = [];
  const loose: unknown = attempt(() => parse(text, errors, { allowTrailingComma: true }));
  return isObject(loose)
    ? { root: loose, isWhole: errors.length === 0 }
    : { root: {}, isWhole: false };
}

/** Either side of a conflict is someone's decision: lists add up, and a switch is on if one has it on. */
export function joinSections(ours: JsonObject, theirs: JsonObject): JsonObject {
  const joined = { ...theirs, ...ours };
  for (const [key, value] of Object.entries(theirs)) {
    const own = ours[key];
    if (Array.isArray(own) && Array.isArray(value)) joined[key] = [...new Set([...own, ...value])];
    else if (value === true) joined[key] = true;
  }
  return joined;
}

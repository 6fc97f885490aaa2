import type { HereDocBody, Word, WordPart } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";

function partText(part: WordPart): string {
  if (part.type === "DoubleQuoted") return part.parts.map(partText).join("");
  if (part.type === "BraceExpansion") return part.text;
  return "value" in part ? part.value : UNKNOWN;
}

/** A word without its quotes, and with UNKNOWN for each expansion. */
export function literalOf(word: Word | HereDocBody): string {
  return word.parts?.map(partText).join("") ?? (word.type === "Word" ? word.value : word.text);
}

/** The variable that is all of a word: `"$INPUT"`, `${INPUT:-}`. */
export function variableOf(word: string): string | undefined {
  return /^\$(?:(\w+)|\{(\w+)(?::?-.{0,20})?\})$/.exec(word)?.slice(1).join("");
}

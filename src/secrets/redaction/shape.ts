/**
 * A secret's pattern, whose first group is kept and whose rest is hidden. Compiling all of them
 * would cost a hook milliseconds, so each comes after its keywords: every match holds one of those.
 */
export type Shape = [keywords: string, pattern: RegExp];

/** Keywords are in lower case, with spaces between. */
export function hasKeyword(text: string, keywords: string): boolean {
  const lower = text.toLowerCase();
  return keywords.split(" ").some((keyword) => lower.includes(keyword));
}

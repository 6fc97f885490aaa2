/**
 * A secret's pattern, whose first group is kept and whose rest is hidden. Compiling all of them
 * would cost a hook milliseconds, so each comes after its cues: every match holds one of those.
 */
export type Shape = [cues: string, pattern: RegExp];

/** Cues are in lower case, with spaces between. */
export function holdsCue(text: string, cues: string): boolean {
  const lower = text.toLowerCase();
  return cues.split(" ").some((cue) => lower.includes(cue));
}

import { anyFlag, anyWord, type Cue, NO_MERE_MENTION, noStart, noWord } from "./cues.ts";

// What more than one guard denies when there is no Node.

/** These have an `rm` of their own. */
const NO_OTHER_RM = noStart(["git rm", "npm rm", "pnpm rm", "pnpm -r rm", "docker rm"]);

export const RECURSIVE_DELETES: Cue[] = [
  [anyWord(["rm"]), anyFlag("r"), NO_OTHER_RM],
  [anyWord(["git"]), anyWord(["clean"]), anyFlag("f"), noWord(["-n*", "-*n", "--dry-run"])],
];

/** The same cues, except in a command that only mentions their words. */
export function unlessMentioned(cues: readonly Cue[]): Cue[] {
  return cues.map((cue) => [...cue, NO_MERE_MENTION]);
}

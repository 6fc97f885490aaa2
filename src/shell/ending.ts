import type { Ending, Run } from "./types.ts";

/**
 * How an earlier run must have ended for this one to run: with success in `a && b`, with failure
 * in `a || b`, and in no particular way in `a; b`.
 */
export function endingBefore(run: Run, earlier: Run): Ending | undefined {
  for (let premise = run.premise; premise; premise = premise.earlier) {
    if (premise.runs.includes(earlier)) return premise.ending;
  }
  return undefined;
}

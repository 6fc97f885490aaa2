import type { Run } from "../shell/index.ts";
import type { Hook } from "./hook.ts";

const MAX_STEPS = 16;

/** The runs that must all have failed for this one to start. */
function failedBefore({ premise }: Run): Run[] {
  const failed: Run[] = [];
  for (let at = premise, steps = 0; at && steps < MAX_STEPS; at = at.earlier, steps += 1) {
    if (at.ending === "failure") failed.push(...at.runs.slice(0, MAX_STEPS));
  }
  return failed;
}

/** The runs on either side of a `||` whose other side works, so that they need not. */
export function spareRuns(runs: Run[], works: (run: Run) => boolean): Set<Run> {
  const spare = new Set<Run>();
  for (const later of runs) {
    const earlier = failedBefore(later);
    if (earlier.some(works)) spare.add(later);
    if (works(later)) for (const run of earlier) spare.add(run);
  }
  for (const run of runs) if (run.parent && spare.has(run.parent)) spare.add(run);
  return spare;
}

/** The text on each side of a `||`. In `cd a && b || c`, no single run is known to have failed. */
export function choicesIn({ nodes, text }: Hook): string[][] {
  const lists = nodes.filter((node) => node.type === "AndOr").slice(0, MAX_STEPS);
  return lists.flatMap(({ commands, operators, pos, end }) => {
    const last = commands[operators.indexOf("||")];
    return last ? [[text.slice(pos, last.end), text.slice(last.end, end)]] : [];
  });
}

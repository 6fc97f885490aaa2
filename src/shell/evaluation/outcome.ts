import type { Ending, Run } from "../types.ts";
import { merge, type State } from "./state.ts";

/** The states in which a command leaves the shell. One not known to fail is taken to succeed. */
export interface Outcome {
  ok: State[];
  failed: State[];
  /** For each way that the command may end, the runs that then surely ended in that way too. */
  shows?: Record<Ending, readonly Run[]> | undefined;
}

export const MAX_STATES = 8;
const MAX_PREMISES = 64;

export function succeed(...states: State[]): Outcome {
  return { ok: states, failed: [] };
}

export function statesOf(outcome: Outcome): State[] {
  return [...outcome.ok, ...outcome.failed];
}

/** The states in which the branch for failure runs. Any command may fail, even one taken to succeed. */
export function onFailure({ ok, failed }: Outcome): State[] {
  return failed.length > 0 ? failed : ok;
}

export function onSuccess({ ok, failed }: Outcome): State[] {
  return ok.length > 0 ? ok : failed;
}

/** The states without repeats, or their merger if they are too many. */
export function fewer(states: State[]): State[] {
  const [first, ...others] = new Set(states);
  if (!first) return [];
  return others.length < MAX_STATES ? [first, ...others] : [merge(first, others)];
}

/** The outcome of a command that goes one of several ways. */
export function combine(outcomes: Outcome[]): Outcome {
  return {
    ok: outcomes.flatMap((outcome) => outcome.ok),
    failed: outcomes.flatMap((outcome) => outcome.failed),
    shows: {
      success: outcomes.flatMap(({ shows }) => shows?.success ?? []),
      failure: outcomes.flatMap(({ shows }) => shows?.failure ?? []),
    },
  };
}

/** The outcome of `first && second`. */
export function both(first: Outcome, second: Outcome): Outcome {
  const success = [...(first.shows?.success ?? []), ...(second.shows?.success ?? [])];
  // Either side may have failed, unless the second one exits.
  const failure = statesOf(second).length > 0 ? [] : (first.shows?.failure ?? []);
  return {
    ok: fewer(second.ok),
    failed: fewer([...first.failed, ...second.failed]),
    shows: { success: success.slice(-MAX_PREMISES), failure },
  };
}

/** The outcome of `first || second`. */
export function either(first: Outcome, second: Outcome): Outcome {
  return negate(both(negate(first), negate(second)));
}

function negate({ ok, failed, shows }: Outcome): Outcome {
  return {
    ok: failed,
    failed: ok,
    shows: shows && { success: shows.failure, failure: shows.success },
  };
}

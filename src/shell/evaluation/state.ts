import { isKnown, UNKNOWN } from "../../base/marks.ts";
import type { Ending, Run } from "../types.ts";

export interface Variable {
  /** One value, or the elements of an array. */
  values: readonly string[];
  exported: boolean;
  /** It was there before the line began. */
  inherited?: boolean;
}

/** One way that the shell may stand at some point of a command. Never changed in place. */
export interface State {
  cwd: string;
  variables: ReadonlyMap<string, Variable>;
  positional: readonly string[];
  /** Folders that `popd` returns to, the latest first. */
  stack: readonly string[];
  /** Scripts that `trap` will run when this shell ends. */
  traps: readonly string[];
  /** A path that a test such as `[ -f .env ]` has just found missing. */
  absent?: string;
  /** After `set -e`. */
  stopsOnError?: boolean;
}

/** The states in which a command leaves the shell. One not known to fail is taken to succeed. */
export interface Outcome {
  ok: State[];
  failed: State[];
  /** For each way that the command may end, the runs that then surely ended in that way too. */
  shows?: Record<Ending, readonly Run[]> | undefined;
}

// Every assignment copies the variables, so their number must not grow with the input.
const MAX_VARIABLES = 128;

export function initialState(cwd: string, env: Record<string, string>): State {
  const variables = new Map(
    Object.entries(env).map(([name, value]) => [
      name,
      { values: [value], exported: true, inherited: true },
    ]),
  );
  return { cwd, variables, positional: [UNKNOWN, UNKNOWN], stack: [], traps: [] };
}

export function valuesOf(state: State, name: string): readonly string[] {
  if (name === "PWD") return [state.cwd];
  if (name === "@" || name === "*") return state.positional.slice(1);
  if (!/^\d+$/.test(name)) return state.variables.get(name)?.values ?? [UNKNOWN];
  // An unknown last argument may stand for many.
  return [
    state.positional[Number(name)] ?? (isKnown(state.positional.at(-1) ?? "") ? "" : UNKNOWN),
  ];
}

export function assign(
  state: State,
  name: string,
  values: readonly string[],
  exported = false,
): State {
  const variables = new Map(state.variables);
  const wasExported = variables.get(name)?.exported ?? false;
  variables.delete(name);
  variables.set(name, { values, exported: exported || wasExported });
  for (const oldest of variables.keys()) {
    if (variables.size <= MAX_VARIABLES) break;
    if (oldest !== "HOME") variables.delete(oldest);
  }
  return { ...state, variables };
}

/** Gives a variable what it had in an earlier state. */
export function restore(state: State, name: string, earlier: State): State {
  const variables = new Map(state.variables);
  const variable = earlier.variables.get(name);
  if (variable) variables.set(name, variable);
  else variables.delete(name);
  return { ...state, variables };
}

export function exportedByLine({ variables }: State): Record<string, string> {
  const set = [...variables].filter(([, { exported, inherited }]) => exported && !inherited);
  return Object.fromEntries(set.map(([name, { values }]) => [name, values.join(" ")]));
}

/** What a new shell process inherits. */
export function childState(state: State, positional: readonly string[]): State {
  const variables = new Map([...state.variables].filter(([, { exported }]) => exported));
  return { ...state, variables, positional, stack: [], traps: [], stopsOnError: false };
}

/** One state that holds only what all of these agree on. */
export function merge(first: State, others: State[]): State {
  const shared = [...first.variables].filter(([name, { values }]) =>
    others.every((other) => other.variables.get(name)?.values.join("\0") === values.join("\0")),
  );
  const agreed = <Key extends "cwd" | "positional" | "stack">(key: Key): State[Key] | undefined =>
    others.every((other) => other[key] === first[key]) ? first[key] : undefined;
  return {
    cwd: agreed("cwd") ?? UNKNOWN,
    variables: new Map(shared),
    positional: agreed("positional") ?? [UNKNOWN, UNKNOWN],
    stack: agreed("stack") ?? [],
    traps: [...new Set([first, ...others].flatMap((state) => state.traps))],
  };
}

export function succeed(...states: State[]): Outcome {
  return { ok: states, failed: [] };
}

export function combine(outcomes: Outcome[]): Outcome {
  if (outcomes.length === 1 && outcomes[0]) return outcomes[0];
  return {
    ok: outcomes.flatMap((outcome) => outcome.ok),
    failed: outcomes.flatMap((outcome) => outcome.failed),
    shows: {
      success: outcomes.flatMap(({ shows }) => shows?.success ?? []),
      failure: outcomes.flatMap(({ shows }) => shows?.failure ?? []),
    },
  };
}

export function statesOf(outcome: Outcome): State[] {
  return [...outcome.ok, ...outcome.failed];
}

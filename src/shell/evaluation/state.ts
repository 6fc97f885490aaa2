import { posix, win32 } from "node:path";
import { GUESS, isKnown, UNKNOWN } from "../../base/marks.ts";
import { forwardSlashes, isOnWindows, locate } from "../../base/paths.ts";

export interface Variable {
  /** One value, or the elements of an array. */
  values: readonly string[];
  /** Each element's subscript, where those are not 0, 1, 2 and so on. */
  keys?: readonly string[] | undefined;
  /** The variables that its value was made from. */
  origins?: readonly string[] | undefined;
  exported: boolean;
  /** The variable was there before the line began. */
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
  absent?: string | undefined;
  /** After `set -e`. */
  stopsOnError?: boolean;
}

// Every assignment copies the variables, so their number must not grow with the input.
const MAX_VARIABLES = 128;
/** Holds only the origins of the positional parameters. */
const ARGUMENTS = "@";
const MAX_PATH = 4096;

/** What variables that name a program nearly always name, or one of its kind. */
const LIKELY_PROGRAMS = new Map(
  Object.entries({ SHELL: "sh", BASH: "bash", COMSPEC: "cmd", PYTHON: "python", NODE: "node" }),
);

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
  if (!/^\d+$/.test(name)) {
    const likely = LIKELY_PROGRAMS.get(name);
    return state.variables.get(name)?.values ?? [likely ? GUESS + likely : UNKNOWN];
  }
  // An unknown last argument may stand for many.
  return [
    state.positional[Number(name)] ?? (isKnown(state.positional.at(-1) ?? "") ? "" : UNKNOWN),
  ];
}

/** The variables whose values this one holds: itself, and those that it was made from. */
export function originsOf({ variables }: State, name: string): readonly string[] {
  const isArgument = /^[\d@*]+$/.test(name);
  const variable = variables.get(isArgument ? ARGUMENTS : name);
  const origins = variable?.origins?.slice(0, MAX_VARIABLES) ?? [];
  const isLiteral = variable && !variable.inherited && variable.values.every(isKnown);
  return isArgument || isLiteral ? origins : [name, ...origins];
}

/** The state in which a function starts. */
export function withArguments(
  state: State,
  argv: readonly string[],
  origins: readonly string[],
): State {
  return { ...assign(state, ARGUMENTS, [], { origins }), positional: argv };
}

/** The subscripts of an array. */
export function keysOf(state: State, name: string): readonly string[] {
  return state.variables.get(name)?.keys ?? valuesOf(state, name).map((_, index) => String(index));
}

/** The characters at which words are split. */
export function separatorsOf({ variables }: State): string {
  const [value = UNKNOWN] = variables.get("IFS")?.values ?? [];
  return isKnown(value) ? value : " \t\n";
}

export function moveTo(state: State, folder: string): State {
  const path = locate(state.cwd, folder);
  // Normalising `"$X"/..` would make it look known.
  const system = isOnWindows(state.cwd) ? win32 : posix;
  const cwd = isKnown(path)
    ? forwardSlashes(system.normalize(path)).replace(/(?<=[^:])\/$/, "")
    : path;
  return { ...state, cwd: cwd.length > MAX_PATH ? UNKNOWN : cwd };
}

export function assign(
  state: State,
  name: string,
  values: readonly string[],
  details: Partial<Pick<Variable, "exported" | "keys" | "origins">> = {},
): State {
  const variables = new Map(state.variables);
  const wasExported = variables.get(name)?.exported ?? false;
  variables.delete(name);
  variables.set(name, { ...details, values, exported: details.exported || wasExported });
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

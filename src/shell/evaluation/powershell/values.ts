import { BELOW, UNKNOWN } from "../../../base/marks.ts";
import { forwardSlashes, locate } from "../../../base/paths.ts";
import { itemsOf, type Parameters, pathsOf, readParameters } from "../../syntax/cmdlet-args.ts";
import { byName } from "../../table.ts";
import type { Frame } from "../frame.ts";
import { glob } from "../glob.ts";
import { assign, originsOf, type State, valuesOf } from "../state.ts";

// What PowerShell's variables and cmdlets give. A file object is its path.

const CONSTANT = /^(?:true|false|null)$/i;
const AUTOMATIC = byName([
  ["env:userprofile", "HOME"],
  ["pwd", "PWD"],
  ["env:temp env:tmp", "TMPDIR"],
  ["psitem", "$_"],
]);

/** PowerShell's own variables are kept apart from the environment's, and neither minds case. */
function keyOf(name: string): string {
  const lower = name.toLowerCase().replace(/^(?:global|script|local|private):/, "");
  return (
    AUTOMATIC.get(lower) ?? (lower.startsWith("env:") ? name.slice(4).toUpperCase() : `$${lower}`)
  );
}

export function variableValues(state: State, name: string): readonly string[] {
  if (CONSTANT.test(name)) return [`$${name.toLowerCase()}`];
  return valuesOf(state, keyOf(name)).map((value) => value || UNKNOWN);
}

/** A variable as `Run.expands` and a capture name it. */
export function reportedName(name: string): string {
  return keyOf(name).replace(/^\$/, "");
}

export function variableOrigins(state: State, name: string): string[] {
  if (CONSTANT.test(name)) return [];
  return originsOf(state, keyOf(name)).map((key) => key.replace(/^\$/, ""));
}

export function setVariable(
  state: State,
  name: string,
  values: readonly string[],
  origins: readonly string[] = [],
): State {
  // `$home` is read-only. An assignment fails, and the line goes on with the user's home folder.
  if (keyOf(name) === "$home") return state;
  return assign(state, keyOf(name), values, { exported: /^env:/i.test(name), origins });
}

/** The state in which PowerShell starts: `$home` keeps its value when the environment changes. */
export function withHome(state: State): State {
  return state.variables.has("$home") ? state : assign(state, "$home", valuesOf(state, "HOME"));
}

/** Whatever is made from a recursive listing is unknown, but still spread through a tree. */
export function madeFrom(values: readonly string[]): string[] {
  return [values.some((value) => value.includes(BELOW)) ? `${UNKNOWN}/${BELOW}` : UNKNOWN];
}

export function propertyValues(values: readonly string[], name: string): readonly string[] {
  return /^(?:fullname|path|pspath|providerpath|tostring)$/i.test(name) ? values : madeFrom(values);
}

/** Cmdlets expand wildcards themselves. */
export function matching(pattern: string, { cwd }: State, { trace }: Frame): string[] {
  return /[*?]/.test(pattern) ? glob(forwardSlashes(pattern), cwd, trace) : [pattern];
}

type Producer = (given: Parameters, state: State, frame: Frame) => string[];

const childItems: Producer = (given, state, frame) => {
  const { paths, rest } = pathsOf(given);
  const names = [...given.named("filter include").flatMap(itemsOf), ...rest];
  const isDeep = ["-recurse", "-s"].some(given.has) || given.named("depth").length > 0;
  const isNarrowed = ["-directory", "-file"].some(given.has) || given.named("exclude").length > 0;
  return (paths.length > 0 ? paths : ["."]).flatMap((path) => {
    const isPattern =
      /[*?]/.test(path) || frame.trace.disk.kind(locate(state.cwd, path)) === "file";
    if (isDeep) {
      const folder = `${isPattern ? path.replace(/[^\\/]{0,255}$/, ".") : path}/${BELOW}`;
      return names.length > 0 ? names.map((name) => `${folder}/${name}`) : [folder];
    }
    if (isNarrowed) return [`${path}/${UNKNOWN}`];
    const patterns = isPattern
      ? [path]
      : (names.length > 0 ? names : ["*"]).map((name) => `${path}/${name}`);
    return patterns.flatMap((pattern) => matching(pattern, state, frame));
  });
};

const items: Producer = (given, state, frame) =>
  pathsOf(given).paths.flatMap((path) => matching(path, state, frame));

const joinPath: Producer = (given) => {
  const { paths, rest } = pathsOf(given);
  return paths.map((path) => [path, ...given.named("childpath"), ...rest].join("/"));
};

const GIVERS = byName<Producer>([
  ["get-childitem gci ls dir", childItems],
  ["get-item gi resolve-path rvpa convert-path cvpa", items],
  ["join-path", joinPath],
  ["get-location gl pwd", (_given, { cwd }) => [cwd]],
  ["write-output write echo", ({ positional }) => positional],
  ["new-object", (given) => [...given.positional.slice(1), ...given.named("argumentlist")]],
]);

/** What a command puts on the pipeline, if it is one whose arguments tell. */
export function givenBy(
  name: string,
  words: string[],
  state: State,
  frame: Frame,
): string[] | undefined {
  return GIVERS.get(name)?.(readParameters(words), state, frame);
}

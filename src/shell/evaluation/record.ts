import type { Effect } from "../../base/effect.ts";
import { holdBackslashes } from "../../base/file-names.ts";
import { SUPERSEDED } from "../../base/marks.ts";
import { locate, programName } from "../../base/paths.ts";
import type { Change, GaveUp, Read, Run } from "../types.ts";
import type { Frame, Trace } from "./frame.ts";
import { exportedByLine, type State } from "./state.ts";

// All that an analysis reports is written down here.

const MAX_SOURCE = 200;

function unmarked(text: string): string {
  return text.replaceAll(SUPERSEDED, "");
}

export function recordRun(argv: string[], state: State, frame: Frame): Run {
  const { trace, input, output } = frame;
  const run: Run = {
    order: trace.steps++,
    source: frame.source,
    name: programName(argv[0] ?? ""),
    argv: argv.map(unmarked),
    cwd: unmarked(state.cwd),
    managed: frame.managed ?? false,
    variables: exportedByLine(state),
    expands: [...(frame.expands ?? [])],
    input,
    output,
    parent: frame.run,
    certain: frame.certain,
    premise: frame.premise,
    items: frame.items,
  };
  trace.runs.push(run);
  input.pipe?.readers.push(run);
  if (output.to === "pipe") output.writers.push(run);
  return run;
}

export function recordChange(effect: Effect, state: State, frame: Frame): void {
  if (effect.path === "") return;
  const { trace, source, run, sweeping } = frame;
  // To a POSIX shell, a backslash is part of a name.
  const literal = locate(state.cwd, holdBackslashes(effect.path));
  const isLiteral = effect.path.includes("\\") && trace.disk.kind(literal);
  const path = isLiteral ? literal : locate(state.cwd, effect.path);
  const copyOf = effect.copyOf && locate(state.cwd, effect.copyOf);
  const change: Change = {
    ...effect,
    order: trace.steps++,
    source,
    run,
    path: unmarked(path),
    reach: effect.reach ?? (sweeping && effect.action === "delete" ? "some" : undefined),
    copyOf: copyOf && unmarked(copyOf),
    ifAbsent: effect.ifAbsent || path === state.absent,
    superseded: `${path}${copyOf}`.includes(SUPERSEDED),
  };
  trace.changes.push(change);
  if (effect.action === "write" || effect.action === "replace") trace.writes.push(change);
}

export function recordRead(file: string, by: Read["by"], state: State, frame: Frame): void {
  if (file === "" || file === "-" || file.startsWith("/dev/")) return;
  const { trace, source, run } = frame;
  const path = unmarked(locate(state.cwd, file));
  trace.reads.push({ order: trace.steps++, source, run, path, by });
}

export function giveUp(cause: GaveUp["cause"], text: string, { gaveUp }: Trace): void {
  if (gaveUp.some((earlier) => earlier.cause === cause)) return;
  gaveUp.push({ cause, source: text.slice(0, MAX_SOURCE) });
}

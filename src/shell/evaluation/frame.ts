import type { Function as FunctionNode, ParsedScript } from "unbash";
import type { Effect } from "../../base/effect.ts";
import type { Disk } from "../../base/files.ts";
import { UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import type { Analysis, Dialect } from "../types.ts";
import type { Outcome, State } from "./state.ts";

/** Text on a pipe. It is worked out only if a command reads it, since that may search the disk. */
export type Stream = () => string;

export const unknownStream: Stream = () => UNKNOWN;

/** What one analysis has gathered, and the ways back into it for text that is run in turn. */
export interface Trace extends Analysis {
  disk: Disk;
  /**
   * Pays, in characters, for work that can multiply: loops, calls, braces, globs.
   * Once it answers false, such work gives unknown values instead.
   */
  spend(cost: number): boolean;
  functions: Map<string, { node: FunctionNode; state: State; called: boolean }>;
  /** What each `<(…)` would hold, by the path that stands for it. */
  pipes: Map<string, Stream>;
  /** From here on, a folder that is not on the disk may exist. */
  madeFolder: boolean;
  /** Some part had syntax errors, so the tree may lack commands. */
  unparsed: boolean;
  /** Runs text in the current shell. */
  evaluate(text: string, state: State, frame: Frame, dialect?: Dialect): Outcome;
  /** Runs a substitution, and gives what it prints. */
  capture(script: ParsedScript | undefined, state: State, frame: Frame): Stream;
  callFunction(node: FunctionNode, state: State, frame: Frame): Outcome;
}

/** What surrounds the command in hand. */
export interface Frame {
  trace: Trace;
  stdin: Stream;
  stdout: Stream[];
  /** How many scripts, calls and wrappers it is inside. */
  depth: number;
  source: string;
  managed?: boolean;
  /** Under `find -exec`, where a plain `rm` deletes all through a tree. */
  sweeping?: boolean;
}

export function deeper(frame: Frame): Frame {
  return { ...frame, depth: frame.depth + 1 };
}

export function joinStreams(streams: Stream[]): Stream {
  if (streams.length === 1 && streams[0]) return streams[0];
  return () => streams.map((stream) => stream()).join("");
}

export function record(effect: Effect, state: State, frame: Frame): void {
  if (effect.path === "") return;
  const path = locate(state.cwd, effect.path);
  frame.trace.changes.push({
    action: effect.action,
    path,
    reach: effect.reach ?? (frame.sweeping && effect.action === "delete" ? "some" : undefined),
    copyOf: effect.copyOf && locate(state.cwd, effect.copyOf),
    ifAbsent: effect.ifAbsent || path === state.absent,
    source: frame.source,
  });
}

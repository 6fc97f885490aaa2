import type {
  AndOr,
  CompoundList,
  Function as FunctionNode,
  ParsedScript,
  PipelineNode,
  Statement,
} from "unbash";
import type { Disk } from "../../base/files.ts";
import { UNKNOWN } from "../../base/marks.ts";
import type {
  Analysis,
  Capture,
  Change,
  Dialect,
  Ending,
  Input,
  Output,
  Premise,
  Run,
} from "../types.ts";
import type { Outcome } from "./outcome.ts";
import type { State } from "./state.ts";

export type ShellNode = ParsedScript | CompoundList | Statement | AndOr | PipelineNode;

/** Text on a pipe. It is worked out only if a command reads it, since that may search the disk. */
export type Stream = () => string;

export const unknownStream: Stream = () => UNKNOWN;
export const unknownInput: Input = { text: unknownStream };

/** What one analysis has gathered, and the ways back into it for text that is run in turn. */
export interface Trace extends Analysis {
  disk: Disk;
  /** The changes that put something on the disk. */
  writes: Change[];
  /** How many runs, changes and reads there are so far. */
  steps: number;
  /**
   * Pays, in characters, for work that can multiply: loops, calls, braces, globs.
   * Once it answers false, such work gives unknown values instead.
   */
  spend(cost: number): boolean;
  /** How many more files `find` may look at. */
  filesLeft: number;
  functions: Map<string, { node: FunctionNode; state: State; called: boolean }>;
  /** What each `<(…)` would hold, by the path that stands for it. */
  pipes: Map<string, Stream>;
  /** From here on, a folder that is not on the disk may exist. */
  madeFolder: boolean;
  /** How many times `exit` or `return` was met. */
  exits: number;
  /** Some part had syntax errors, so the tree may lack commands. */
  unparsed: boolean;
  /** Runs text in the current shell. */
  evaluate(text: string, state: State, frame: Frame, dialect?: Dialect): Outcome;
  /** Runs a substitution, and gives what it prints. */
  capture(script: ParsedScript | undefined, state: State, frame: Frame): Stream;
  /** Follows a part of the tree from each state that the shell may be in. */
  walk(node: ShellNode, from: State[], frame: Frame): Outcome;
}

/** What surrounds the command in hand. */
export interface Frame {
  trace: Trace;
  input: Input;
  output: Output;
  /** What has been written to `output`. */
  printed: Stream[];
  /** Where the output of a substitution in the word in hand goes. */
  capture?: Capture | undefined;
  /** Gets the variables whose values go into the words in hand. */
  expands?: Set<string> | undefined;
  /** Gets what `${name:=value}` assigns while a word is expanded. */
  defaults?: Map<string, string>;
  /** How many scripts, calls and wrappers it is inside. */
  depth: number;
  source: string;
  /** The run whose work is being followed. */
  run?: Run;
  certain: boolean;
  premise?: Premise | undefined;
  items?: () => string[];
  /** The texts that programs around it handed to a shell. */
  handed?: string[];
  managed?: boolean;
  /** Under `find -exec`, where a plain `rm` deletes all through a tree. */
  sweeping?: boolean;
}

const SHORT_VALUE = 256;

/** The values, if the budget allows for them: `a=$a$a` doubles a value each time. */
export function affordable(values: readonly string[], { trace }: Frame): readonly string[] {
  // Once the budget is gone, even adding up a long list must not be repeated.
  if (values.length > SHORT_VALUE && !trace.spend(0)) return [UNKNOWN];
  const size = values.reduce((sum, value) => sum + value.length + 1, 0);
  return size <= SHORT_VALUE || trace.spend(size) ? values : [UNKNOWN];
}

export function sizeOf(node: ShellNode): number {
  return node.end - node.pos + 1;
}

export function deeper(frame: Frame): Frame {
  return { ...frame, depth: frame.depth + 1 };
}

/** The frame of a command that may not run. */
export function perhaps(frame: Frame): Frame {
  return { ...frame, certain: false };
}

/** The frame of a command that runs only if an earlier one ends in this way. */
export function onlyAfter(ending: Ending, { shows }: Outcome, frame: Frame): Frame {
  const runs = shows?.[ending] ?? [];
  const premise = runs.length > 0 ? { runs, ending, earlier: frame.premise } : frame.premise;
  return { ...frame, certain: false, premise };
}

export function joinStreams(streams: Stream[]): Stream {
  if (streams.length === 1 && streams[0]) return streams[0];
  return () => streams.map((stream) => stream()).join("");
}

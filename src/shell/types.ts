import type { Effect } from "../base/effect.ts";
import type { Disk } from "../base/files.ts";

export type Dialect = "posix" | "powershell";

/** Where a command would start. */
export interface Start {
  cwd: string;
  /** The variables whose values are certain. Any other is unknown. */
  env: Record<string, string>;
  disk: Disk;
}

/** Something that the line does. */
interface Step {
  /** Runs, changes and reads are numbered together, in the order in which they would happen. */
  order: number;
  /** The start of the command as it was written. */
  source: string;
}

/** A command that would run. A wrapper and the command inside it are one each. */
export interface Run extends Step {
  /** The program without its folder, version or extension, in lower case. */
  name: string;
  argv: string[];
  cwd: string;
  /** Started by npx or the like, which do not look on PATH alone. */
  managed: boolean;
  /** What the line puts in its environment: `A=1 cmd`, `env A=1 cmd`, an earlier `export`. */
  variables: Record<string, string>;
  /**
   * The variables whose values are in its words or its heredoc, also by way of another: after
   * `A=$B`, `echo $A` has both. One that the line gave a literal value is left out.
   */
  expands: string[];
  input: Input;
  output: Output;
  /** The wrapper, interpreter or builtin that started it: `sudo`, `xargs`, `sh -c`, `eval`. */
  parent: Run | undefined;
  /** No `&&`, `||`, branch, loop or early exit stands between the start of the line and it. */
  certain: boolean;
  /** How earlier runs must have ended for it to run. `endingBefore` reads this. */
  premise: Premise | undefined;
  /** Under `find -exec` or `xargs`, `argv` may hold a stand-in. This gives the real items. */
  items: (() => string[]) | undefined;
}

/** A run's standard input. */
export interface Input {
  /** As far as it is known. It is worked out only when asked for, since that may search the disk. */
  text(): string;
  /** The absolute path in `< file`. */
  file?: string;
  pipe?: Pipe;
}

/** Where a run's standard output goes. */
export type Output =
  { to: "conversation" | "nowhere" } | { to: "file"; path: string } | Pipe | Capture;

export interface Pipe {
  to: "pipe";
  writers: Run[];
  /** The runs that have it as their input, wrappers included. */
  readers: Run[];
}

/** `$(…)` or `<(…)`. */
export interface Capture {
  to: "capture";
  /** The variable that it is assigned to. */
  variable?: string;
  /** Otherwise the run that gets it, as an argument or as input. */
  readers: Run[];
}

export type Ending = "success" | "failure";

/** Runs that all ended in one way, and what had to hold before that. */
export interface Premise {
  runs: readonly Run[];
  ending: Ending;
  earlier: Premise | undefined;
}

/** An effect whose paths are absolute, though `..` and links are still unresolved. */
export interface Change extends Effect, Step {
  /** None for an edit tool, or for a redirection that is not on one command. */
  run?: Run | undefined;
  /**
   * The change stands in for whatever `find` or `xargs` might get, but their real items are all known and
   * have changes of their own. To judge a search by what it would match, skip these.
   */
  superseded?: boolean;
}

/** A file that the shell or a one-liner opens. Files that a program is given are in its `argv`. */
export interface Read extends Step {
  /** Absolute, as in a change. */
  path: string;
  by: "redirection" | "source" | "code";
  run?: Run | undefined;
}

/** A part of the line that was not followed in full, so it may do more than was found. */
export interface GaveUp {
  /** A syntax error, nesting that is too deep, or too much to expand. */
  cause: "syntax" | "depth" | "size";
  source: string;
}

export interface Analysis {
  runs: Run[];
  changes: Change[];
  reads: Read[];
  /** The first place for each cause. */
  gaveUp: GaveUp[];
  /** Where the shell is left if all goes well. */
  endsIn?: string | undefined;
}

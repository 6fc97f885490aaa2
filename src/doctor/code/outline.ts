// What code does, in the terms that rules need, whatever its language.

/** `elsewhere` is a file, a pipe or a variable. */
export type OutputStream = "stdout" | "stderr" | "elsewhere";

/** A stretch of code that runs as one: a body, or the rest of `test && …`. */
export interface Branch {
  start: number;
  /** The start of the text that decides whether it runs. Empty if nothing does. */
  condition: string;
  /** The branch is in a `catch`, or its like. */
  handlesError: boolean;
  /** The function that it is in. */
  owner: string | undefined;
}

export const TOP: Branch = { start: 0, condition: "", handlesError: false, owner: undefined };

interface StepBase {
  offset: number;
  branch: Branch;
  /** The start of its arguments, with UNKNOWN for what is not written out. */
  text: string;
}

interface PrintStep extends StepBase {
  kind: "print";
  stream: OutputStream;
}

export interface ExitStep extends StepBase {
  kind: "exit" | "return" | "throw";
  /** The numbers and names that the status comes from. */
  values: string[];
}

export interface CallStep extends StepBase {
  kind: "call";
  name: string;
  /** Where its standard output goes. */
  stream: OutputStream;
  /** For a shell command. */
  command?: ShellCommand;
}

export interface ShellCommand {
  /** Without their quotes, and with nothing expanded. */
  words: string[];
  /** What it reads: the script's own standard input, the text of a variable, or something else. */
  input: "stdin" | { variable: string } | "other";
  /** The script looks at its status or takes its output, so its exit is not the script's. */
  isTested: boolean;
  /** The body of its here-document. */
  document: { text: string; offset: number } | undefined;
}

export type Step = PrintStep | ExitStep | CallStep;

export interface FunctionSpan {
  name: string;
  start: number;
  end: number;
}

export interface Outline {
  steps: Step[];
  /** The functions that are not inside another, in order. */
  functions: FunctionSpan[];
  /** The numbers that each variable or constant is given. */
  numbers: Map<string, Set<number>>;
}

/** Rules read no further into a message or a condition, which keeps them linear. */
export const MAX_TEXT = 300;

export function noteNumber({ numbers }: Outline, name: string, text: string): void {
  if (/^[0-2]$/.test(text)) numbers.set(name, (numbers.get(name) ?? new Set<number>()).add(+text));
}

// What the front looks for in a call, as data. Each clue names one of its shell functions.

export interface Clue {
  test:
    | "has"
    | "! has"
    | "! starts_with"
    | "ends_with"
    | "has_flag"
    | "holds"
    | "strays_from"
    | "may_open"
    | "redirects"
    | "! only_mentions"
    | "plain_path";
  args: readonly string[];
}

/** It holds if all of its clues do, each anywhere in the command. */
export type Cue = readonly Clue[];

/** What a guard tells the front. The build reads it from `recipes/<name>/front.ts`. */
export interface Front {
  /** With one of these Node starts, as it does for all that could change a file. */
  cues: readonly Cue[];
  /** With one of these options set, Node starts for every call. */
  widenedBy?: readonly string[];
  /** What it denies when there is no Node. Ordinary work must never match. */
  plainly: {
    /** Each command of a line, up to its first `>`. */
    commands: readonly Cue[];
    /** What follows that `>`. */
    outputs?: readonly Cue[];
    /** The files of a call that is not a shell command. */
    paths?: readonly Cue[];
  };
}

/**
 * One of these words, in any letter case. A word ends at a space, a quote, a slash or other
 * punctuation, but not at a dot or a dash. `*` in one stands for any text.
 */
export function anyWord(words: Iterable<string>): Clue {
  return { test: "has", args: [...new Set(words)].map((word) => word.toLowerCase()) };
}

export function noWord(words: Iterable<string>): Clue {
  return { ...anyWord(words), test: "! has" };
}

/** The command starts with none of these, each one word or more. */
export function noStart(starts: readonly string[]): Clue {
  return { test: "! starts_with", args: starts };
}

export function lastWord(words: Iterable<string>): Clue {
  return { ...anyWord(words), test: "ends_with" };
}

/** One of these letters, among short flags or at the start of a long one. */
export function anyFlag(letters: string): Clue {
  return { test: "has_flag", args: [letters.toLowerCase()] };
}

/** One of these pieces of text, in any letter case. A double quote counts as a single one. */
export function anyText(...pieces: string[]): Clue {
  return { test: "holds", args: pieces.map((piece) => piece.toLowerCase()) };
}

/** The program, with anything after it but one of these words. */
export function anyUseBut(program: string, harmless: Iterable<string>): Clue {
  return { test: "strays_from", args: [program, ...harmless] };
}

/** One of these programs, unless it plainly opens no file: `| tail -n 5`, or the diff of `git diff`. */
export function anyReader(programs: Iterable<string>): Clue {
  return { test: "may_open", args: [...programs] };
}

/** A `>` that may lead to a file. */
export const REDIRECTION: Clue = { test: "redirects", args: [] };

/** The program does not just take its words as text, as `echo` and `grep` do. */
export const NO_MERE_MENTION: Clue = { test: "! only_mentions", args: [] };

/** One of the guard's own `plainly.paths` holds. */
export const WATCHED_PATH: Clue = { test: "plain_path", args: [] };

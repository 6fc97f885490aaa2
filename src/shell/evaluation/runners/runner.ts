import type { Frame } from "../frame.ts";
import type { State } from "../state.ts";

export type Invoke = (argv: string[], state: State, frame: Frame) => unknown;

/** Follows a program that needs more than a row in a table. `invoke` follows what it starts. */
export type Runner = (words: readonly string[], state: State, frame: Frame, invoke: Invoke) => void;

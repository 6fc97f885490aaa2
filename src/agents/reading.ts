import type { JsonObject } from "../base/json.ts";

export interface Finished {
  /** Nothing if it could not start, or was ended. */
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  ms: number;
}

/** Weakest first: when answers combine, the later wins. */
export const VERDICTS = ["pass", "allow", "ask", "defer", "block", "stop"] as const;
export type Verdict = (typeof VERDICTS)[number];

/** What the agent makes of one handler's run. */
export interface Reading {
  verdict: Verdict;
  toModel: string[];
  toUser: string[];
  updatedInput?: JsonObject;
  /** Why the agent counts the run as failed. */
  failure?: string | undefined;
  /** Ways in which the hook does not do what its author will expect. */
  traps: string[];
}

export const TEXT_AROUND_JSON =
  "There is text before or after the JSON, so all of it counts as plain text.";

export function emptyReading(): Reading {
  return { verdict: "pass", toModel: [], toUser: [], traps: [] };
}

/** Passes on a field of an answer, if it holds text. */
export function say(reader: string[], text: unknown): void {
  if (typeof text === "string" && text) reader.push(text);
}

export function block(reading: Reading, reason: unknown, reader = reading.toModel): void {
  reading.verdict = "block";
  reader.push(typeof reason === "string" && reason ? reason : "(no reason given)");
}

/** How a run went wrong, with the line of stderr that says most. */
export function failureOf({ exitCode, stderr, timedOut }: Finished): string {
  const exit = exitCode === undefined ? "did not finish" : `exit ${exitCode}`;
  const ending = timedOut ? "timed out" : exit;
  const lines = stderr.trim().split("\n");
  const line = lines.find((text) => /error/i.test(text)) ?? lines[0];
  return line ? `${ending}: ${line}` : ending;
}

import type { Analysis, Change, Read, Run } from "../../src/shell/index.ts";
import type { Secret, Secrets } from "./secrets.ts";
import type { Variables } from "./variables.ts";

/** One run of a line, with the secrets that reach it. */
export interface FlowStep {
  run: Run;
  words: string[];
  reads: Read[];
  changes: Change[];
  input: Secret[];
  /** The secrets that variables and substitutions put in the run's words. */
  inWords: Secret[];
  /** The secrets in the files that these words name. */
  files(words: string[]): Secret[];
  secrets: Secrets;
  variables: Variables;
  analysis: Analysis;
  /** The secret that a line would print, if it ran in a container or on another machine. */
  printedElsewhere(line: string): Secret[];
}

export interface Leak {
  source: string;
  secret: Secret;
  how: "print" | "copy" | "stage" | "send" | "serve" | "publish";
}

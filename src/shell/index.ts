// All that the rest of hookkit sees of the shell analysis.

export { endingBefore } from "./ending.ts";
export { analyse } from "./evaluation/analyse.ts";
export { withoutComments } from "./inline-code/code-text.ts";
export { codeEffects } from "./inline-code/one-liners.ts";
export { interpreted, type Language } from "./programs/interpreters.ts";
export { unwrap } from "./programs/unwrap.ts";
export { type Args, has, optionValue, optionValues, parseArgs } from "./syntax/args.ts";
export { pathsOf, readParameters } from "./syntax/cmdlet-args.ts";
export { type GitLine, readGit } from "./syntax/git-line.ts";
export { nodesOf, wordsOf } from "./syntax/nodes.ts";
export { byName, isAmong } from "./table.ts";
export type {
  Analysis,
  Capture,
  Change,
  Dialect,
  Ending,
  GaveUp,
  Input,
  Output,
  Pipe,
  Read,
  Run,
  Start,
} from "./types.ts";

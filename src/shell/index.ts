// All that the rest of hookkit sees of the shell analysis.

export { analyse } from "./evaluation/analyse.ts";
export { withoutComments } from "./inline-code/code-text.ts";
export { codeEffects } from "./inline-code/one-liners.ts";
export { interpreted, type Language } from "./programs/interpreters.ts";
export { unwrap } from "./programs/wrappers.ts";
export { type Args, has, optionValue, optionValues, parseArgs } from "./syntax/args.ts";
export { nodesOf, wordsOf } from "./syntax/nodes.ts";
export type { Analysis, Change, Dialect, Run } from "./types.ts";

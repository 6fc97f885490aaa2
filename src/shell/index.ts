// The shell analysis. `analyse` takes a command line, and says what it would run, read and change,
// without running any of it. The rest of hookkit sees only this file.
//
//   evaluation/   walks the syntax tree as a shell would, with variables, `cd`, loops and functions
//   programs/     tables of what each program does to its arguments, and of wrappers such as `sudo`
//   inline-code/  the same for one-liners in Python, JavaScript and others
//   syntax/       readers of arguments: flags, git, find, PowerShell and cmd
//
// A value that cannot be known beforehand is kept as a mark in the text (see base/marks.ts), so
// `rm "$(pick)/a"` deletes `…/a`. Each analysis has a budget of steps, and says where it gave up.

export { endingBefore } from "./ending.ts";
export { analyse } from "./evaluation/analyse.ts";
export { interpreted, type Language } from "./programs/interpreters.ts";
export { unwrap } from "./programs/unwrap.ts";
export { type Args, has, optionValue, optionValues, parseArgs } from "./syntax/args.ts";
export { readParameters } from "./syntax/cmdlet-args.ts";
export { type GitLine, readGit } from "./syntax/git-line.ts";
export { nodesOf, wordsOf } from "./syntax/nodes.ts";
export { byName, isAmong } from "./table.ts";
export type {
  Analysis,
  Change,
  Dialect,
  Output,
  Read,
  Run,
  Start,
} from "./types.ts";

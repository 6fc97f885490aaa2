// The tables of programs, for the build: the front takes its words from them.

export { RUNNERS } from "./evaluation/runners/index.ts";
export { PROGRAMS } from "./programs/effects.ts";
export { GIT_COMMANDS } from "./programs/git.ts";
export { INTERPRETERS } from "./programs/interpreters.ts";
export { WRAPPERS } from "./programs/wrappers.ts";

// A line's runs as commands with subcommands, flags and aliases. Installed, this is lib/commands.

export { type Command, commandsOf, feedersOf, isHarmless, REMOTES } from "./commands.ts";
export { lookUp, SAME_AS } from "./programs.ts";
export {
  type Flag,
  flagValues,
  hasFlag,
  operandsOf,
  readWords,
  usualName,
  type Word,
  type Words,
} from "./words.ts";

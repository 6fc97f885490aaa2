// What the prettier and format recipes share. Installed, this is lib/formatting.

export { formatterFor, ownPrettier } from "./choice.ts";
export { formatWritten, type Report } from "./format.ts";
export { BIOME, BIOME_FLAGS, RUFF } from "./formatters.ts";
export { isIgnored } from "./ignores.ts";
export { FORMAT_OPTIONS, SHELL_OPTION } from "./options.ts";
export { complaintOf, findProgram, runProgram } from "./programs.ts";
export {
  BIOME_CONFIGS,
  biomeSets,
  dependsOn,
  hasKey,
  matches,
  PRE_COMMIT,
  PYTHON_DEPENDENCIES,
  RUFF_CONFIGS,
  requires,
} from "./signs.ts";
export type { SourceText } from "./source.ts";
export { findTool, type Problem, type ProjectTool, type Signs } from "./tools.ts";

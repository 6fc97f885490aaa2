// The work of the prettier and format recipes. Installed, this is lib/formatting.

export { formatterFor, ownPrettier } from "./choice.ts";
export { formatWritten } from "./format.ts";
export { lint } from "./lint.ts";
export { FORMAT_OPTIONS, SHELL_OPTION } from "./options.ts";

import { COPIERS } from "./copiers.ts";
import { DELETERS } from "./deleters.ts";
import { EDITORS } from "./editors.ts";
import { git } from "./git.ts";
import type { Program } from "./program.ts";
import { WINDOWS_PROGRAMS } from "./windows.ts";
import { WRITERS } from "./writers.ts";

/** Every program that changes paths which its arguments name. */
export const PROGRAMS = new Map<string, Program>([
  ...DELETERS,
  ...COPIERS,
  ...EDITORS,
  ...WRITERS,
  ...WINDOWS_PROGRAMS,
  ["git", git],
]);

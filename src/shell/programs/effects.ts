import { has, parseArgs } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { COPIERS } from "./copiers.ts";
import { EDITORS } from "./editors.ts";
import { git } from "./git.ts";
import { deletes, type Program } from "./program.ts";
import { WINDOWS_PROGRAMS } from "./windows.ts";
import { WRITERS } from "./writers.ts";

const remove: Program = (words) => {
  // To BSD's rm, `--help` after a file is one more file.
  if (has(parseArgs(words, { ordered: true }), "--help --version")) return [];
  const args = parseArgs(words);
  return deletes(args.operands, has(args, "-r -R --recursive") ? "all" : undefined);
};

const removeTree: Program = (words) => {
  const args = parseArgs(words);
  const inert = has(args, "-h --help --version --dry-run");
  return inert ? [] : deletes(args.operands, "all");
};

/** Homebrew's GNU programs have a g before their names, here and in the other tables. */
const DELETERS = byName<Program>([
  ["rm grm unlink gunlink", remove],
  ["rimraf del-cli premove", removeTree],
  ["trash", (words) => deletes(parseArgs(words).operands)],
]);

/** Every program that changes paths which its arguments name. */
export const PROGRAMS = new Map<string, Program>([
  ...DELETERS,
  ...COPIERS,
  ...EDITORS,
  ...WRITERS,
  ...WINDOWS_PROGRAMS,
  ["git", git],
]);

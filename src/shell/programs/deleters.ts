import { has, parseArgs } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { deletes, type Program } from "./program.ts";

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
export const DELETERS = byName<Program>([
  ["rm grm unlink gunlink", remove],
  ["rimraf del-cli premove", removeTree],
  ["trash", (words) => deletes(parseArgs(words).operands)],
]);

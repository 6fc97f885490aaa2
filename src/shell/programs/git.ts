import type { Effect } from "../../base/effect.ts";
import { locate } from "../../base/paths.ts";
import { has, optionValues, parseArgs } from "../syntax/args.ts";
import { type GitLine, readGitWords } from "../syntax/git-line.ts";
import { byName } from "../table.ts";
import { deletes, type Program, type ProgramContext, transfers, writes } from "./program.ts";

type GitCommand = (line: GitLine, around: ProgramContext) => Effect[];

const FALSE = /^(?:false|no|off|0|)$/i;

const clean: GitCommand = ({ args: words, config }) => {
  const args = parseArgs(words, { valued: "-e --exclude" });
  const forced = has(args, "-f --force") || FALSE.test(config.get("clean.requireforce") ?? "true");
  if (!forced || has(args, "-n --dry-run -h --help")) return [];
  const takesIgnored = has(args, "-x -X") && !has(args, "-e --exclude");
  const paths = args.operands.length > 0 ? args.operands : ["."];
  return deletes(paths, takesIgnored ? "ignored" : "some");
};

const remove: GitCommand = (line) => {
  const args = parseArgs(line.args);
  if (has(args, "--cached -n --dry-run -h --help")) return [];
  const effects = deletes(args.operands, has(args, "-r") ? "all" : undefined);
  return effects.map((effect) => ({ ...effect, trackedOnly: true }));
};

const move: GitCommand = (line, around) => {
  const args = parseArgs(line.args);
  return has(args, "-n --dry-run") ? [] : transfers("move", args, around);
};

function writesOption(names: string): GitCommand {
  return (line) => writes(optionValues(parseArgs(line.args, { valued: names }), names));
}

const GIT_COMMANDS = byName<GitCommand>([
  ["clean", clean],
  ["rm", remove],
  ["mv", move],
  ["diff log show", writesOption("--output")],
  ["archive", writesOption("-o --output")],
]);

export const git: Program = (words, around) => {
  const line = readGitWords(words, ".", around.variables);
  const folder = line.workTree ?? line.folder;
  const inFolder = (path: string): string => (folder === "." ? path : locate(folder, path));
  const isFolder = (path: string): boolean => around.isFolder(inFolder(path));
  const effects = GIT_COMMANDS.get(line.subcommand)?.(line, { ...around, isFolder }) ?? [];
  return effects.map(({ path, copyOf, ...effect }) => ({
    ...effect,
    path: inFolder(path),
    copyOf: copyOf && inFolder(copyOf),
  }));
};

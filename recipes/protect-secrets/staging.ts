import { git, isKnown, isLink, locate } from "../../src/base/index.ts";
import { has, isAmong, parseArgs, readGit } from "../../src/shell/index.ts";
import { isIgnored, isNamedBy, textOf } from "./disk.ts";
import type { Secret } from "./secrets.ts";
import type { FlowStep } from "./step.ts";

/** The secrets that a `git add` would stage. */
export function staged(step: FlowStep): Secret[] {
  const { run, secrets } = step;
  const { folder = "", subcommand, args: words = [] } = readGit(run) ?? {};
  const args = parseArgs(words);
  if (!isAmong(subcommand, "add stage") || has(args, "-n --dry-run")) return [];
  // Of a link, git stores only where it leads.
  const among = (paths: string[]): Secret[] =>
    paths
      .map((path) => locate(folder, path))
      .filter((path) => !isLink(path))
      .flatMap(secrets.at);
  const named = among(args.operands);
  const isWholeTree = args.operands.length === 0 && has(args, "-A --all -u --update");
  const specs = isWholeTree ? [":/"] : args.operands;
  if (named.length > 0 || specs.length === 0 || !isKnown(folder)) return named;

  const isForced = has(args, "-f --force");
  const untracked = isForced ? ["-o"] : ["-o", "--exclude-standard"];
  const which = has(args, "-u --update") ? ["-m"] : ["-m", ...untracked];
  const listed = git(folder, ["ls-files", "-z", ...which, "--", ...specs])?.split("\0");
  const tops = specs.map((spec) => locate(folder, spec.replace(":/", ".")));
  // Git cannot list what the line has yet to make: a copy, or the repository itself.
  const copies = tops
    .flatMap(secrets.madeUnder)
    .filter(({ path = "" }) => isForced || !isIgnored(path));
  const found = listed
    ? [...among(listed.filter((path) => !path.includes("node_modules/"))), ...copies]
    : tops.flatMap((top) => secrets.under(top));
  const gitignore = listed ? "" : textOf(`${folder}/.gitignore`);
  const ignores = [gitignore, ...addedToGitignore(step)].join("\n").split(/\r?\n|\\n/);
  return found.filter((secret) => isForced || !isNamedBy(ignores, secret, folder));
}

/** `echo .env >> .gitignore && git add -A` stages no .env. */
function addedToGitignore({ run: add, analysis }: FlowStep): string[] {
  return analysis.changes
    .filter(({ order, path }) => order < add.order && path.endsWith("/.gitignore"))
    .flatMap(({ run }) => (run ? [...run.argv.slice(1), run.input.text()] : []));
}

import {
  attempt,
  git,
  isKnown,
  isLink,
  kindOf,
  locate,
  readText,
} from "../../src/runtime/index.ts";
import { has, parseArgs, readGit } from "../../src/shell/index.ts";
import { isIgnored, isNamedBy } from "./disk.ts";
import type { Secret } from "./secrets.ts";
import type { Step } from "./step.ts";

/** The secrets that a `git add` would stage. */
export function staged(step: Step): Secret[] {
  const { run, secrets } = step;
  const { folder = "", subcommand = "", args: words = [] } = readGit(run) ?? {};
  const args = parseArgs(words);
  if (!/^(?:add|stage)$/.test(subcommand) || has(args, "-n --dry-run")) return [];
  // Of a link, git stores only where it leads.
  const among = (paths: string[]): Secret[] =>
    paths
      .map((path) => locate(folder, path))
      .flatMap((path) => (isLink(path) ? [] : secrets.at(path)));
  const named = among(args.operands);
  const specs =
    args.operands.length === 0 && has(args, "-A --all -u --update") ? [":/"] : args.operands;
  if (named.length > 0 || specs.length === 0 || !isKnown(folder)) return named;

  const isForced = has(args, "-f --force");
  const untracked = has(args, "-u --update")
    ? []
    : isForced
      ? ["-o"]
      : ["-o", "--exclude-standard"];
  const listed = git(folder, ["ls-files", "-z", "-m", ...untracked, "--", ...specs]);
  // Git cannot list what the line has yet to make: a copy, or the repository itself.
  const tops = specs.map((spec) => locate(folder, spec.replace(":/", ".")));
  const unlisted =
    listed === undefined
      ? tops.flatMap((top) => secrets.under(top))
      : tops
          .flatMap(secrets.madeUnder)
          .filter(({ path = "" }) => !kindOf(path) && !isIgnored(path));
  const gitignore = listed === undefined ? attempt(() => readText(`${folder}/.gitignore`)) : "";
  const ignores = isForced
    ? []
    : [gitignore, ...addedToGitignore(step)].join("\n").split(/\r?\n|\\n/);
  const paths = listed?.split("\0").filter((path) => path && !path.includes("node_modules/")) ?? [];
  return [...among(paths), ...unlisted].filter((secret) => !isNamedBy(ignores, secret, folder));
}

/** `echo .env >> .gitignore && git add -A` stages no .env. */
function addedToGitignore({ run: add, analysis }: Step): string[] {
  return analysis.changes
    .filter(({ order, path }) => order < add.order && path.endsWith("/.gitignore"))
    .flatMap(({ run }) => (run ? [...run.argv.slice(1), run.input.text()] : []));
}

import { singleQuoted } from "../../../src/base/index.ts";
import { byName, type Run, readGit } from "../../../src/shell/index.ts";
import type { Assessment, Expansion } from "../losses/assessment.ts";
import { type GitCall, gitCallsOf } from "../losses/git-call.ts";
import { add, commit, stash } from "./backups.ts";
import {
  apply,
  checkout,
  checkoutIndex,
  leaveOperation,
  readTree,
  remove,
  reset,
  restore,
  switchBranch,
} from "./discards.ts";
import { push } from "./push.ts";
import { branch, fetch, reflog, refs, tag, updateRef } from "./refs.ts";
import { clean, sparseCheckout, submodule, worktree } from "./trees.ts";

/** git's own commands that destroy no work. One that is neither here nor judged may be an alias. */
const HARMLESS =
  `add archive bisect blame bundle cat-file check-ignore cherry clone commit config describe diff
  diff-index diff-tree for-each-ref format-patch fsck gc grep hash-object help init log ls-files
  ls-remote ls-tree merge-base mv notes pull range-diff remote rev-list rev-parse shortlog show
  show-ref status symbolic-ref version --version`.split(/\s+/);

const COMMANDS = byName<(call: GitCall) => void>([
  ["reset", reset],
  ["checkout", checkout],
  ["switch", switchBranch],
  ["restore", restore],
  ["rm", remove],
  ["read-tree", readTree],
  ["checkout-index", checkoutIndex],
  ["apply", apply],
  ["merge rebase cherry-pick revert am", leaveOperation],
  ["clean", clean],
  ["worktree", worktree],
  ["submodule", submodule],
  ["branch", branch],
  ["tag", tag],
  ["update-ref", updateRef],
  ["refs", refs],
  ["sparse-checkout", sparseCheckout],
  ["reflog", reflog],
  ["fetch", fetch],
  ["stash", stash],
  ["add stage update-index", add],
  ["commit", commit],
]);

export function judgeGit(run: Run, source: string, assessment: Assessment): void {
  const line = readGit(run);
  if (!line || line.args.some((word) => word === "-h" || word === "--help")) return;
  if (line.subcommand === "push") push(line, run, source, assessment);
  const command = COMMANDS.get(line.subcommand);
  if (command) for (const call of gitCallsOf(line, run, source, assessment)) command(call);
}

/** The shell text that a run stands for, if it is one of git's aliases. */
export function aliasOf(run: Run, assessment: Assessment): Expansion | undefined {
  const line = readGit(run);
  const name = line?.subcommand ?? "";
  if (!line || name === "push" || COMMANDS.has(name) || HARMLESS.includes(name)) return undefined;
  const { places, resolve } = assessment;
  const repository =
    places.repositoryAt(resolve(line.folder, true)) ?? places.repositoryAt(places.project);
  const alias = repository?.config().get(`alias.${name.toLowerCase()}`)?.at(-1);
  if (!repository || !alias) return undefined;
  const args = line.args.map(singleQuoted).join(" ");
  if (!alias.startsWith("!")) return { text: `git ${alias} ${args}`, cwd: line.folder };
  const text = `sh -c ${singleQuoted(alias.slice(1) + (args && ' "$@"'))} git ${args}`;
  return { text, cwd: repository.root };
}

import { join, resolve } from "node:path";
import type { RecipeAnswer } from "../../src/api.ts";
import { defineRecipe } from "../../src/api.ts";
import type { Environment, GitTree } from "../../src/base/index.ts";
import { findGitTree, git, kindOf } from "../../src/base/index.ts";
import { summarise } from "./summary.ts";

export default defineRecipe({
  name: "git-context",
  summary: "Gives the agent the branch, changed files and last commits",
  scope: "project",
  options: {
    files: { type: "integer", default: 20, min: 0, max: 10_000, summary: "Changed files to list" },
    commits: { type: "integer", default: 5, min: 0, max: 10_000, summary: "Commits to show" },
  },
  sessionStart: ({ cwd }, { options, env }) => describe(cwd, options, env),
});

/** The file or the ref that git keeps while each operation is under way. */
const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "git am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const;

type Ask = (...args: string[]) => string | undefined;

function describe(
  cwd: string,
  options: Record<"files" | "commits", number>,
  env: Environment,
): RecipeAnswer | undefined {
  const tree = findGitTree(resolve(cwd));
  if (!tree) return undefined;
  const ask: Ask = (...args) => git(tree.root, args, env);
  const status = ask("status", "--porcelain=v2", "--branch", "-unormal", "-z");
  if (!status && ask("rev-parse", "--git-dir")) throw new Error("git status fails");
  if (!status) return undefined;
  const plain = ["--no-color", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s"];
  const log = ask("log", `--max-count=${options.commits}`, ...plain) ?? "";
  const operation = operationIn(tree, ask);
  return { tell: summarise({ status, log, operation }, options.files) };
}

function operationIn({ gitDir, commonDir }: GitTree, ask: Ask): string | undefined {
  // Only git can read a reftable. Elsewhere a ref is a file, and looking costs nothing.
  const hasReftable = kindOf(join(commonDir, "reftable"));
  const isRef = (name: string): unknown =>
    hasReftable && name.endsWith("_HEAD") && ask("rev-parse", "--quiet", "--verify", name);
  return OPERATIONS.find(([name]) => kindOf(join(gitDir, name)) || isRef(name))?.[1];
}

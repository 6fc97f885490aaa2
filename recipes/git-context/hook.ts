import { join, resolve } from "node:path";
import { defineHook, findGitTree, git, kindOf } from "../../src/runtime/index.ts";
import { gitContext } from "./recipe.ts";
import { summarise } from "./summary.ts";

/** The file that git keeps while each operation is under way. */
const OPERATIONS = [
  ["rebase-merge", "rebase"],
  ["rebase-apply/applying", "git am"],
  ["rebase-apply", "rebase"],
  ["MERGE_HEAD", "merge"],
  ["CHERRY_PICK_HEAD", "cherry-pick"],
  ["REVERT_HEAD", "revert"],
  ["BISECT_LOG", "bisect"],
] as const;

export default defineHook(gitContext, {
  sessionStart({ cwd }, { options }) {
    const tree = findGitTree(resolve(cwd));
    if (!tree) return undefined;
    const status = git(tree.root, ["status", "--porcelain=v2", "--branch", "-unormal", "-z"]);
    if (!status && git(tree.root, ["rev-parse", "--git-dir"])) throw new Error("git status fails");
    if (!status) return undefined;
    const plain = ["--no-color", "--no-show-signature", "--encoding=UTF-8", "--format=%h %s"];
    const log = git(tree.root, ["log", `--max-count=${options.commits}`, ...plain]) ?? "";
    const operation = OPERATIONS.find(([file]) => kindOf(join(tree.gitDir, file)))?.[1];
    return { kind: "context", text: summarise({ status, log, operation }, options.files) };
  },
});

import { singleQuoted } from "../../../src/runtime/index.ts";
import { type GitCall, gitCallsOf, type Scene } from "../../../src/runtime/work/index.ts";
import { byName, type Run, readGit } from "../../../src/shell/index.ts";
import * as discards from "./discards.ts";
import { HARMLESS } from "./harmless.ts";
import { push } from "./push.ts";
import * as refs from "./refs.ts";
import * as shelters from "./shelters.ts";
import * as trees from "./trees.ts";

const COMMANDS = byName<(call: GitCall) => void>([
  ["reset", discards.reset],
  ["checkout", discards.checkout],
  ["switch", discards.switchBranch],
  ["restore", discards.restore],
  ["rm", discards.remove],
  ["read-tree", discards.readTree],
  ["checkout-index", discards.checkoutIndex],
  ["apply", discards.apply],
  ["merge rebase cherry-pick revert am", discards.leaveOperation],
  ["clean", trees.clean],
  ["worktree", trees.worktree],
  ["submodule", trees.submodule],
  ["branch", refs.branch],
  ["tag", refs.tag],
  ["update-ref", refs.updateRef],
  ["reflog", refs.reflog],
  ["fetch", refs.fetch],
  ["stash", shelters.stash],
  ["add stage update-index", shelters.add],
  ["commit", shelters.commit],
]);

export function judgeGit(run: Run, source: string, scene: Scene): void {
  const line = readGit(run);
  if (!line || line.args.some((word) => word === "-h" || word === "--help")) return;
  if (line.subcommand === "push") push(line, run, source, scene);
  const command = COMMANDS.get(line.subcommand);
  if (command) for (const call of gitCallsOf(line, run, source, scene)) command(call);
}

/** The shell text that a run stands for, if it is one of git's aliases. */
export function aliasOf(run: Run, scene: Scene): { text: string; cwd: string } | undefined {
  const line = readGit(run);
  const name = line?.subcommand ?? "";
  if (!line || name === "push" || COMMANDS.has(name) || HARMLESS.includes(name)) return undefined;
  const { places, resolve } = scene;
  const repository =
    places.repositoryAt(resolve(line.folder, true)) ?? places.repositoryAt(places.project);
  const alias = repository?.config().get(`alias.${name.toLowerCase()}`)?.at(-1);
  if (!repository || !alias) return undefined;
  const args = line.args.map(singleQuoted).join(" ");
  if (!alias.startsWith("!")) return { text: `git ${alias} ${args}`, cwd: line.folder };
  const text = `sh -c ${singleQuoted(alias.slice(1) + (args && ' "$@"'))} git ${args}`;
  return { text, cwd: repository.root };
}

import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { currentBranch, findGitTree } from "../../src/base/git-tree.ts";
import { excerpt } from "../../src/base/text.ts";
import { runHook } from "../../src/runtime/hook.ts";
import { desktopLaunch, type Launch, terminalSequence } from "./channels.ts";
import { notify } from "./recipe.ts";

runHook(notify, ({ event, options, agentTitle, root }) => {
  const notice = {
    title: excerpt(`${agentTitle} · ${projectLabel(root())}`, 120),
    body: excerpt(event.message ?? "", 240) || `${agentTitle} is waiting for you`,
    sound: options.sound,
  };
  const launch = desktopLaunch(notice, process.platform, process.env);
  if (launch && succeeds(launch)) return undefined;
  return { kind: "terminal", text: terminalSequence(notice, process.env) };
});

/** Worktrees of one project differ by branch, and their folders' names often say nothing. */
function projectLabel(root: string): string {
  const tree = findGitTree(root);
  if (!tree?.main) return basename(root);
  const project = basename(root === tree.root ? tree.main : root);
  return `${project} (${currentBranch(tree) ?? basename(tree.root)})`;
}

function succeeds({ program, args, env }: Launch): boolean {
  const { status } = spawnSync(program, args, {
    env: { ...process.env, ...env },
    stdio: "ignore",
    timeout: 5000,
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  return status === 0;
}

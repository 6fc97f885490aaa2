import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import {
  type Answers,
  type Context,
  currentBranch,
  defineHook,
  excerpt,
  findGitTree,
  type Stop,
  type Waiting,
} from "../../src/runtime/index.ts";
import { desktopLaunch, type Launch, terminalSequence } from "./channels.ts";
import { notify } from "./recipe.ts";

export default defineHook(notify, { waiting: show, stop: show });

function show(
  { message }: Waiting | Stop,
  { options, wire, env, root }: Context<typeof notify.options>,
): Answers["waiting"] | undefined {
  const notice = {
    title: excerpt(`${wire.title} · ${projectLabel(root())}`, 120),
    body: excerpt(message ?? "", 240) || `${wire.title} is waiting for you`,
    sound: options.sound,
  };
  const launch = desktopLaunch(notice, process.platform, env);
  if (launch && succeeds(launch)) return undefined;
  return { kind: "terminal", text: terminalSequence(notice, env) };
}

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

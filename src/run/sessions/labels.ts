import { spawnSync } from "node:child_process";
import { basename } from "node:path";
import { currentBranch, findGitTree } from "../../base/git-tree.ts";
import type { Environment } from "../../base/programs.ts";

// How people tell their sessions apart: by project and branch, and by the terminal.

export interface ProjectName {
  name: string;
  branch: string | undefined;
}

/** A worktree has its project's name, since its own folder's often says nothing. */
export function projectName(root: string): ProjectName {
  const tree = findGitTree(root);
  const name = basename(root === tree?.root ? (tree.main ?? root) : root);
  return { name, branch: tree && (currentBranch(tree) ?? (tree.main && basename(tree.root))) };
}

/** `shop (fix-cart)`. */
export function projectLabel({ name, branch }: ProjectName): string {
  return branch ? `${name} (${branch})` : name;
}

export interface Pane {
  socket: string;
  id: string;
}

export function tmuxPane({ TMUX, TMUX_PANE: id }: Environment): Pane | undefined {
  return TMUX && id ? { socket: TMUX.replace(/,\d+,-?\d+$/, ""), id } : undefined;
}

/** The window and the pane. `#{S:x}` is one x for each tmux session: with several, the name follows. */
const PANE_FORMAT = "#{window_index}.#{pane_index}#{?#{m:??*,#{S:x}}, (#{session_name}),}";

/** `tmux 2.1`, else the terminal's device, else the end of the session's id. */
export function terminalLabel(
  { pane, tty, session }: { pane?: Pane | undefined; tty?: string | undefined; session: string },
  env: Environment,
): string {
  // Some agents' ids start with the time, so two sessions differ only at the end.
  if (!pane) return tty ?? (session && `#${session.slice(-4)}`);
  // Panes are moved and numbered again, so only tmux knows where this one is now.
  const { stdout } = spawnSync(
    "tmux",
    ["-S", pane.socket, "display-message", "-p", "-t", pane.id, PANE_FORMAT],
    { env, encoding: "utf8", timeout: 1000, killSignal: "SIGKILL" },
  );
  return `tmux ${/^\d.*/.exec(stdout ?? "")?.[0] ?? pane.id}`;
}

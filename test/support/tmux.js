import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";

export const HAS_TMUX = spawnSync("tmux", ["-V"]).status === 0;

/** For `expect.poll`, on a machine that may be busy. */
export const PATIENTLY = { timeout: 60_000, interval: 300 };

/** A tmux server of the sandbox's own, with windows of 80 columns. It ends with the test. */
export function tmuxIn(box) {
  const socket = join(box.temp, "tmux");
  const tmux = (...args) =>
    spawnSync("tmux", ["-u", "-f", "/dev/null", "-S", socket, ...args], {
      env: { ...box.env, LANG: "C.UTF-8", SHELL: "/bin/sh" },
      encoding: "utf8",
    }).stdout;
  tmux("new-session", "-d", "-s", "main", "-x", "80", "-y", "40", "cat");
  onTestFinished(() => void tmux("kill-server"));

  /** Starts a command in the next window, with these variables over the sandbox's. */
  function open(argv, { cwd = ".", env = box.env } = {}) {
    // tmux would put its own PATH over one that is given with -e.
    const variables = ["env", ...Object.entries(env).map((pair) => pair.join("="))];
    const place = ["-d", "-P", "-F", "#{pane_id} #{pane_pid}", "-c", box.path(cwd)];
    const [id, pid] = tmux("new-window", ...place, ...variables, ...argv)
      .trim()
      .split(" ");
    const screen = () => tmux("capture-pane", "-p", "-t", id);
    return {
      id,
      pid: Number(pid),
      screen,
      shows: (pattern) => expect.poll(screen, PATIENTLY).toMatch(pattern),
      press: (...keys) => tmux("send-keys", "-t", id, ...keys),
    };
  }
  return { tmux, open };
}

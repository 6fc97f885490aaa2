import { builtin } from "./builtin.ts";
import type { Environment } from "./programs.ts";

/** What git prints, or nothing if it is missing or fails. It takes no lock and starts no monitor. */
export function git(
  cwd: string,
  args: string[],
  env: Environment = process.env,
  input = "",
): string | undefined {
  const quiet = ["--no-optional-locks", "-c", "core.fsmonitor=false"];
  const { status, stdout } = builtin("child_process").spawnSync("git", [...quiet, ...args], {
    cwd,
    env,
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    stdio: ["pipe", "pipe", "ignore"],
    windowsHide: true,
  });
  return status === 0 ? stdout : undefined;
}

import { spawnSync } from "node:child_process";
import type { Environment } from "./programs.ts";

/** With these, git takes no lock and starts no monitor. */
export const NO_SIDE_EFFECTS = ["--no-optional-locks", "-c", "core.fsmonitor=false"];

const ESCAPES: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

/** What git prints, or nothing if it is missing or fails. */
export function git(
  cwd: string,
  args: string[],
  env: Environment = process.env,
  input = "",
): string | undefined {
  const { status, stdout } = spawnSync("git", [...NO_SIDE_EFFECTS, ...args], {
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

/** The bytes of a name that git has printed. It puts an unusual one in quotes, with C's escapes. */
export function unquotedName(name: string): Buffer {
  if (!name.startsWith('"')) return Buffer.from(name);
  const bytes = Buffer.from(name.slice(1, -1))
    .toString("latin1")
    .replace(/\\(?:(\d{3})|(.))/g, (_, octal?: string, char = "") =>
      String.fromCharCode(octal ? parseInt(octal, 8) : (ESCAPES[char] ?? char.charCodeAt(0))),
    );
  return Buffer.from(bytes, "latin1");
}

import { spawn } from "node:child_process";
import type { Sandbox } from "../../src/api.ts";
import { type Environment, endGroup, OWN_GROUP } from "../../src/base/index.ts";

export interface TestJob {
  command: string;
  /** The folder in which it runs, and that folder's path below the project's root. */
  root: string;
  folder: string;
  sandbox: Sandbox | undefined;
}

export interface TestRun {
  exitCode: number | null;
  timedOut: boolean;
  /** The end of what the tests printed. */
  output: string;
}

const KEPT_BYTES = 65_536;
const GRACE_MS = 1000;
const DRAIN_MS = 200;
const SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

export function runTests(
  { command, root, sandbox }: TestJob,
  timeoutMs: number,
  env: Environment,
): Promise<TestRun> {
  // One pipe for both streams keeps their lines in order.
  const script = OWN_GROUP ? `exec 2>&1\n${command}` : command;
  const [program = script, ...args] = sandbox?.wrap?.(["/bin/sh", "-c", script], root) ?? [];
  const child = spawn(program, args, {
    cwd: root,
    shell: args.length === 0,
    detached: OWN_GROUP,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...env, CI: "true" },
  });
  const output = lastBytes(KEPT_BYTES);
  child.stdout.on("data", output.add);
  child.stderr.on("data", output.add);

  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    endGroup(child.pid, "SIGTERM");
    setTimeout(() => endGroup(child.pid, "SIGKILL"), GRACE_MS);
  }, timeoutMs);
  // In a group of their own, the tests would outlive a hook that the agent ends.
  const abandon = (): void => {
    endGroup(child.pid, "SIGKILL");
    process.exit(1);
  };
  for (const signal of SIGNALS) process.once(signal, abandon);

  return new Promise((resolve, reject) => {
    child.once("error", (error) => {
      clearTimeout(deadline);
      reject(error);
    });
    child.once("exit", () => {
      clearTimeout(deadline);
      // A child left in the background keeps the pipes open forever.
      setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS).unref();
    });
    child.once("close", (exitCode) => {
      for (const signal of SIGNALS) process.off(signal, abandon);
      resolve({ exitCode, timedOut, output: output.text() });
    });
  });
}

function lastBytes(size: number): { add(chunk: Buffer): void; text(): string } {
  const kept = Buffer.alloc(size);
  let seen = 0;
  return {
    add(chunk) {
      const fresh = chunk.subarray(-size);
      kept.copyWithin(0, fresh.length);
      fresh.copy(kept, size - fresh.length);
      seen += fresh.length;
    },
    text: () => kept.subarray(Math.max(0, size - seen)).toString(),
  };
}

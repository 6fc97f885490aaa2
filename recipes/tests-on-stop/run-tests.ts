import { stripVTControlCharacters } from "node:util";
import { builtin, endGroup, OWN_GROUP } from "../../src/runtime/index.ts";

export interface TestRun {
  exitCode: number | null;
  timedOut: boolean;
  /** The end of what the tests printed, as plain text. */
  tail: string;
}

const KEPT_BYTES = 65_536;
const TAIL_LINES = 30;
const TAIL_BYTES = 7000;
const GRACE_MS = 1000;
const DRAIN_MS = 200;

export function runTests(command: string, cwd: string, seconds: number): Promise<TestRun> {
  // One pipe for both streams keeps their lines in order.
  const child = builtin("child_process").spawn(OWN_GROUP ? `exec 2>&1\n${command}` : command, {
    cwd,
    shell: true,
    detached: OWN_GROUP,
    windowsHide: true,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...process.env, CI: "true" },
  });
  const kept = Buffer.alloc(KEPT_BYTES);
  let printed = 0;
  const keep = (chunk: Buffer): void => {
    const fresh = chunk.subarray(-KEPT_BYTES);
    kept.copyWithin(0, fresh.length);
    fresh.copy(kept, KEPT_BYTES - fresh.length);
    printed += fresh.length;
  };
  child.stdout.on("data", keep);
  child.stderr.on("data", keep);

  let timedOut = false;
  const deadline = setTimeout(() => {
    timedOut = true;
    endGroup(child.pid, "SIGTERM");
    setTimeout(() => endGroup(child.pid, "SIGKILL"), GRACE_MS);
  }, seconds * 1000);
  // In a group of their own, the tests would outlive a hook that the agent ends.
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"] as const) {
    process.once(signal, () => {
      endGroup(child.pid, "SIGKILL");
      process.exit(1);
    });
  }

  return new Promise((resolve, reject) => {
    child.once("error", (error) => {
      clearTimeout(deadline);
      reject(error);
    });
    child.once("exit", () => {
      clearTimeout(deadline);
      // A child left in the background keeps the pipes open for ever.
      setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS).unref();
    });
    child.once("close", (exitCode) => {
      const output = kept.subarray(Math.max(0, KEPT_BYTES - printed)).toString();
      resolve({ exitCode, timedOut, tail: tailOf(output) });
    });
  });
}

function tailOf(output: string): string {
  const lines = stripVTControlCharacters(output)
    .trimEnd()
    .split(/\r*\n/)
    .slice(-TAIL_LINES)
    // A progress bar redraws its line, and only the last drawing shows.
    .map((line) => line.slice(line.lastIndexOf("\r") + 1).replace(/(?!\t)\p{Cc}/gu, ""));
  const bytes = Buffer.from(lines.join("\n"));
  if (bytes.length <= TAIL_BYTES) return bytes.toString();
  const end = bytes.subarray(-TAIL_BYTES).toString();
  // The cut may fall inside a character.
  return `…${end.replace(/^\uFFFD+/, "")}`;
}

import { execa } from "execa";
import type { JsonObject } from "../base/json.ts";
import { endGroup, OWN_GROUP } from "../base/process-group.ts";
import type { Environment } from "../base/programs.ts";
import { execFormOf, hookVariables, timeoutOf } from "../settings/invocation.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";

export interface Finished {
  /** Nothing if it could not start, or was ended. */
  exitCode: number | undefined;
  stdout: string;
  stderr: string;
  timedOut: boolean;
  ms: number;
}

const MAX_TIMER_MS = 2 ** 31 - 1;
const DRAIN_MS = 100;

function argvOf(workspace: Workspace, handler: Handler): string[] {
  const { source, fields } = handler;
  const command = String(fields.command);
  const onWindows = process.platform === "win32";
  if (fields.shell === "powershell" || (onWindows && source.agent.name === "codex")) {
    return [onWindows ? "powershell" : "pwsh", "-NoProfile", "-Command", command];
  }
  return execFormOf(workspace, handler) ?? [onWindows ? "bash" : source.agent.shell, "-c", command];
}

/** Starts a command handler as the agent would, and waits for it. */
export async function runHandler(
  workspace: Workspace,
  handler: Handler,
  payload: JsonObject,
  env: Environment,
): Promise<Finished> {
  const { source } = handler;
  const [program = "", ...args] = argvOf(workspace, handler);
  const started = performance.now();
  const child = execa(program, args, {
    // Claude Code's hooks follow the model's `cd`. Codex's stay where the session started.
    cwd: source.agent.projectVariable ? workspace.cwd : workspace.project,
    env: { ...env, ...hookVariables(workspace, source) },
    extendEnv: false,
    input: `${JSON.stringify(payload)}\n`,
    detached: OWN_GROUP,
    reject: false,
  });

  let timedOut = false;
  let ms: number | undefined;
  const end = (): void => endGroup(child.pid, "SIGKILL");
  const timer = setTimeout(
    () => {
      timedOut = true;
      end();
    },
    Math.min(Math.max(timeoutOf(handler), 0.001) * 1000, MAX_TIMER_MS),
  );
  process.once("exit", end);
  child.once("exit", () => {
    ms = performance.now() - started;
    clearTimeout(timer);
    // The agent does not wait for a child that the hook left in the background.
    setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], DRAIN_MS).unref();
  });
  const { exitCode, stdout = "", stderr = "", code } = await child;
  clearTimeout(timer);
  process.off("exit", end);
  const why =
    code && exitCode === undefined && !timedOut ? `could not start ${program}: ${code}` : "";
  return { exitCode, stdout, stderr: stderr || why, timedOut, ms: Math.round(ms ?? 0) };
}

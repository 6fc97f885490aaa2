import { execa } from "execa";
import type { Finished } from "../agents/reading.ts";
import type { JsonObject } from "../base/json.ts";
import type { Environment } from "../base/programs.ts";
import { endGroup, OWN_GROUP } from "../base/programs.ts";
import { TRIAL_VARIABLE } from "../run/process.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";

const MAX_TIMER_MS = 2 ** 31 - 1;
const DRAIN_MS = 100;

/** Starts a command handler as the agent would, and waits for it. */
export async function runHandler(
  workspace: Workspace,
  handler: Handler,
  payload: JsonObject,
  env: Environment,
): Promise<Finished> {
  const { agent } = handler.source;
  const { argv, cwd, variables } = agent.invocation(workspace, handler);
  const [program = "", ...args] = argv;
  const started = performance.now();
  const child = execa(program, args, {
    cwd,
    env: { ...env, ...variables, [TRIAL_VARIABLE]: "1" },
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
    Math.min(Math.max(agent.secondsFor(handler), 0.001) * 1000, MAX_TIMER_MS),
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

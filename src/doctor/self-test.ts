import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import type { Verdict } from "../agents/reading.ts";
import { attempt } from "../base/errors.ts";
import { privateFolder } from "../base/private-folder.ts";
import { FRONT, textOf } from "../install/folder.ts";
import type { Installed } from "../install/inspect.ts";
import { shippedFolder } from "../install/package-files.ts";
import { MANIFEST } from "../install/support-files.ts";
import type { Trial } from "../run/recipe.ts";
import { trustedEnv } from "../settings/environment.ts";
import type { Workspace } from "../settings/workspace.ts";
import { sampleOf } from "../simulate/payload.ts";

const TIMEOUT_MS = 10_000;
/** What the front says when it answers without Node. */
const REDUCED = /guards are reduced|cannot look at it closely/;

/**
 * Runs a guard on these calls, with the Node that the agent would find. It runs the package's own
 * files, which are byte for byte the installed ones, so nothing of the repository takes part.
 * Gives nothing where there is no temp folder to run them in.
 */
export async function verdictsOn(
  workspace: Workspace,
  found: Installed,
  trials: Trial[],
): Promise<(Verdict | "failure")[] | undefined> {
  // Under Yarn the package is in a zip file, where no other program can reach it.
  const scratch = attempt(() => mkdtempSync(join(privateFolder(), "self-test-")));
  if (!scratch) return undefined;
  try {
    for (const name of [MANIFEST, ...found.script.files.map((file) => file.name)]) {
      const path = join(scratch, "hooks", name);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, textOf(shippedFolder(), name) ?? "");
    }
    mkdirSync(join(scratch, "project"));
    return await Promise.all(trials.map((trial) => verdictOn(workspace, found, trial, scratch)));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

async function verdictOn(
  workspace: Workspace,
  { recipe, site, script, handlers }: Installed,
  trial: Trial,
  scratch: string,
): Promise<Verdict | "failure"> {
  const [folder, cwd] = [join(scratch, "hooks"), join(scratch, "project")];
  const { PATH, HOME, SystemRoot, NoDefaultCurrentDirectoryInExePath } = trustedEnv(workspace);
  // A denial here is no news for the user's log, and must not use up a permission.
  const state = { XDG_STATE_HOME: scratch, LOCALAPPDATA: scratch, TMPDIR: scratch };
  const env = { PATH, HOME, SystemRoot, NoDefaultCurrentDirectoryInExePath, ...state };
  const throughFront =
    process.platform !== "win32" && script.files.some(({ name }) => name === FRONT);
  const [program, ...args] = throughFront
    ? (["/bin/sh", join(folder, FRONT), recipe.name] as const)
    : (["node", join(folder, recipe.name)] as const);
  const { readAnswer, payload } = await site.agent.simulator();
  const event = trialEvent(site.agent, trial);
  const handler = handlers.find((each) => each.event === event);

  return new Promise((resolve) => {
    const child = execFile(
      program,
      [...args, "--agent", site.agent.name],
      { cwd, env, timeout: TIMEOUT_MS },
      (_error, stdout, stderr) => {
        const exitCode = child.exitCode ?? undefined;
        const reading =
          handler && readAnswer(handler, { exitCode, stdout, stderr, timedOut: false, ms: 0 });
        const hasFailed = !reading || reading.failure || REDUCED.test(stdout + stderr);
        resolve(hasFailed ? "failure" : reading.verdict);
      },
    );
    child.stdin
      ?.on("error", () => {})
      .end(JSON.stringify(payload(sampleOf({ cwd, project: cwd }, event, trial))));
  });
}

function trialEvent(agent: Agent, trial: Trial): string {
  const tool = "bash" in trial ? "shell" : "write" in trial ? "edit" : "read";
  return (
    agent.bind({ moment: "before", tools: [tool], failuresToo: false, timeout: 0 })[0]?.event ?? ""
  );
}

import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { FOLDERS } from "../../agents/launch.ts";
import type { Verdict } from "../../agents/reading.ts";
import { simulatorOf } from "../../agents/simulators.ts";
import { firstOfEach } from "../../base/collections.ts";
import { attempt } from "../../base/errors.ts";
import { privateFolder } from "../../base/state-folder.ts";
import { shippedFolder } from "../../install/built-files.ts";
import { textOf } from "../../install/folder.ts";
import type { Installed } from "../../install/installed.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import { TRIAL_VARIABLE } from "../../run/process.ts";
import type { Example } from "../../run/public.ts";
import { trustedEnv } from "../../settings/environment.ts";
import type { Handler } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { eventForCall, sampleOf } from "../../simulate/payload.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

// Runs each guard on a call that it must deny, and on one that it must pass, with the Node that the
// agent would find. It runs the package's own files, which are byte for byte the installed ones, so
// nothing of the repository takes part.

const TIMEOUT_MS = 30_000;
const AT_ONCE = 2;
const VARIABLES = [
  "PATH",
  "HOME",
  "USERPROFILE",
  "XDG_STATE_HOME",
  "LOCALAPPDATA",
  "SystemRoot",
  "NoDefaultCurrentDirectoryInExePath",
];
/** What `run` says when it answers without Node. */
const REDUCED = /guards are reduced|cannot look at it closely/;

type TrialResult = Verdict | "failure" | "timeout";

export const guardSelfTest: Rule = {
  name: "guard-self-test",
  summary: "One of hookkit's guards gives a wrong answer on this machine",
  async check({ workspace, installed }) {
    const current = installed.filter(
      ({ recipe, state, config }) =>
        recipe.isGuard && recipe.examples && state === "current" && config,
    );
    // One folder serves all agents, so each guard is tried in one agent, and each agent with one guard.
    const queue = [
      ...new Set([
        ...firstOfEach(current, ({ recipe }) => recipe),
        ...firstOfEach(current, ({ site }) => site.agent),
      ]),
    ];
    // Under Yarn the package is in a zip file, where no other program can reach it.
    const scratch =
      queue.length > 0 && attempt(() => mkdtempSync(join(privateFolder(), "self-test-")));
    if (!scratch) return [];
    const findings: Finding[] = [];
    const work = async (): Promise<void> => {
      for (let found = queue.shift(); found; found = queue.shift())
        findings.push(...(await prove(workspace, found, scratch)));
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() =>
      rmSync(scratch, { recursive: true, force: true }),
    );
    return findings;
  },
};

async function prove(workspace: Workspace, found: Installed, scratch: string): Promise<Finding[]> {
  const { name, examples } = found.recipe;
  const project = mkdtempSync(join(scratch, "project-"));
  const folder = join(project, FOLDERS.project);
  mkdirSync(join(folder, "recipes"), { recursive: true });
  for (const file of ["package.json", "run", "start", "runtime", `recipes/${name}`]) {
    writeFileSync(join(folder, file), textOf(shippedFolder(), file) ?? "");
  }
  writeFileSync(
    join(folder, CONFIG_FILE),
    JSON.stringify({ agents: [found.site.agent.name], recipes: { [name]: {} } }),
  );
  const calls = [examples?.deny?.[0], examples?.pass?.[0]].flatMap((call) => call ?? []);
  const results = await Promise.all(calls.map((call) => resultOf(workspace, found, call, project)));
  const [denied, passed] = results;
  if (denied === "block" && passed === "pass") return [];
  const at = atEntry(found);
  if (results.includes("timeout")) {
    return [
      {
        severity: "info",
        at,
        message: `${name}'s self-test timed out`,
        fix: "Run doctor again when this machine is less busy.",
      },
    ];
  }
  const failure = results.includes("failure")
    ? "it does not start"
    : denied === "block"
      ? "it denied a harmless call"
      : "it let a harmful call through";
  return [
    {
      severity: "error",
      at,
      message: `${name} failed its self-test: ${failure}`,
      fix: "Check that `node` on your PATH runs, and is version 16.14 or later.",
    },
  ];
}

function resultOf(
  workspace: Workspace,
  { site: { agent }, handlers }: Installed,
  call: Example,
  cwd: string,
): Promise<TrialResult> {
  const folder = join(cwd, FOLDERS.project);
  const trusted = trustedEnv(workspace);
  const env = {
    ...Object.fromEntries(VARIABLES.map((name) => [name, trusted[name]])),
    TMPDIR: tmpdir(),
    [TRIAL_VARIABLE]: "1",
  };
  const [program, script] =
    process.platform === "win32" ? (["node", "start"] as const) : (["/bin/sh", "run"] as const);
  const { readAnswer, payload } = simulatorOf(agent);
  const event = eventForCall(agent, call);
  const handler = handlers.find((each) => each.event === event) ?? (handlers[0] as Handler);
  return new Promise((resolve) => {
    const child = execFile(
      program,
      [join(folder, script), agent.name],
      { cwd, env, timeout: TIMEOUT_MS },
      (error, stdout, stderr) => {
        const reading = readAnswer(
          { ...handler, event },
          { exitCode: child.exitCode ?? undefined, stdout, stderr, timedOut: false, ms: 0 },
        );
        if (error?.killed || stdout.includes("ran out of time")) resolve("timeout");
        else
          resolve(reading.failure || REDUCED.test(stdout + stderr) ? "failure" : reading.verdict);
      },
    );
    // Each trial is a session of its own, since `run` tells a session only once that it has no Node.
    const sample = { ...sampleOf({ cwd, project: cwd }, event, call), session: basename(cwd) };
    child.stdin?.on("error", () => {}).end(JSON.stringify(payload(sample)));
  });
}

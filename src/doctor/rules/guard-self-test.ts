import { execFile } from "node:child_process";
import type { Trial } from "../../../recipes/recipe.ts";
import type { Verdict } from "../../agents/reading.ts";
import type { Finding } from "../../checks/finding.ts";
import type { Installed } from "../../install/inspect.ts";
import { bundledPath, packageFile } from "../../install/package-files.ts";
import { trustedEnv } from "../../settings/environment.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { sampleOf } from "../../simulate/payload.ts";
import { atEntry, type Rule } from "../rule.ts";
import { entryChanges } from "./recipe-entry.ts";

const TIMEOUT_MS = 10_000;

/**
 * Runs the package's own copy of the script, which is byte for byte the installed one, on the
 * Node that the agent would find. So neither the repository's options nor its files take part.
 */
async function verdictOn(
  workspace: Workspace,
  found: Installed,
  trial: Trial,
): Promise<Verdict | "failure"> {
  const { recipe, site, handlers } = found;
  const script = bundledPath(recipe);
  const { PATH, HOME, SystemRoot, NoDefaultCurrentDirectoryInExePath } = trustedEnv(workspace);
  const env = { PATH, HOME, SystemRoot, NoDefaultCurrentDirectoryInExePath };
  const cwd = packageFile("templates");
  const { readAnswer, payload } = await site.agent.simulator();
  return new Promise((resolve) => {
    const child = execFile(
      "node",
      [script, "--agent", site.agent.name],
      { cwd, env, timeout: TIMEOUT_MS },
      (_error, stdout, stderr) => {
        const run = {
          exitCode: child.exitCode ?? undefined,
          stdout,
          stderr,
          timedOut: false,
          ms: 0,
        };
        const reading = handlers[0] && readAnswer(handlers[0], run);
        resolve(!reading || reading.failure ? "failure" : reading.verdict);
      },
    );
    child.stdin
      ?.on("error", () => {})
      .end(
        JSON.stringify(payload(sampleOf({ cwd, project: cwd }, handlers[0]?.event ?? "", trial))),
      );
  });
}

async function prove(workspace: Workspace, found: Installed): Promise<Finding[]> {
  const { trial, guard, name } = found.recipe;
  const { tuned, stale } = entryChanges(workspace, found);
  if (!trial || !guard || found.state !== "current" || tuned.length + stale.length > 0) return [];
  const [denied, passed] = await Promise.all(
    [trial, guard.passes].map((call) => verdictOn(workspace, found, call)),
  );
  if (denied === "block" && passed === "pass") return [];
  const failure =
    passed === "failure"
      ? "it does not start"
      : denied === "block"
        ? "it denied a harmless call"
        : "it let a harmful call through";
  const fix = "Check that `node` on your PATH runs, and is version 16 or later.";
  return [
    {
      severity: "error",
      at: atEntry(found),
      message: `${name} failed its self-test: ${failure}`,
      fix,
    },
  ];
}

export const guardSelfTest: Rule = {
  name: "guard-self-test",
  summary: "One of hookkit's guards gives a wrong answer on this machine",
  check: async ({ workspace, installed }) =>
    (await Promise.all(installed.map((found) => prove(workspace, found)))).flat(),
};

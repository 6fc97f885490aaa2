import type { Installed } from "../../install/inspect.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";
import { verdictsOn } from "../self-test.ts";
import { entryChanges } from "./recipe-entry.ts";

async function prove(workspace: Workspace, found: Installed): Promise<Finding[]> {
  const { trial, guard, name } = found.recipe;
  const { tuned, stale } = entryChanges(workspace, found);
  if (!trial || !guard || found.state !== "current" || tuned.length + stale.length > 0) return [];
  const verdicts = await verdictsOn(workspace, found, [trial, guard.passes]);
  const [denied, passed] = verdicts ?? [];
  if (!verdicts || (denied === "block" && passed === "pass")) return [];
  const failure = verdicts.includes("failure")
    ? "it does not start"
    : denied === "block"
      ? "it denied a harmless call"
      : "it let a harmful call through";
  return [
    {
      severity: "error",
      at: atEntry(found),
      message: `${name} failed its self-test: ${failure}`,
      fix: "Check that `node` on your PATH runs, and is version 16.14 or later.",
    },
  ];
}

export const guardSelfTest: Rule = {
  name: "guard-self-test",
  summary: "One of hookkit's guards gives a wrong answer on this machine",
  check: async ({ workspace, installed }) =>
    (await Promise.all(installed.map((found) => prove(workspace, found)))).flat(),
};

import type { Agent } from "../agents/agent.ts";
import { agentFlag } from "../agents/index.ts";
import type { JsonObject } from "../base/json.ts";
import { shellWord } from "../base/text.ts";
import { actionOf, type Plan } from "../install/plan/plan.ts";
import type { Example } from "../run/public.ts";
import { eventFor } from "../settings/vocabulary.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import type { Flags } from "./flags.ts";
import { printJson, warn } from "./output.ts";

export function planJson(workspace: Workspace, plan: Plan, dryRun: boolean): JsonObject {
  return {
    dryRun,
    results: plan.results.map(({ recipe, site, status, options }) => ({
      recipe: recipe.name,
      agent: site.agent.name,
      scope: site.scope,
      settings: shown(workspace, site.settings),
      status,
      options,
    })),
    files: plan.files.map((change) => ({
      path: shown(workspace, change.path),
      action: actionOf(change),
    })),
    warnings: plan.warnings,
  };
}

/** Tells what a plan did or would do: as JSON, or as the command's own lines between diff and warnings. */
export async function report(
  workspace: Workspace,
  plan: Plan,
  { json, dryRun = false }: Flags,
  printResults: () => void,
): Promise<void> {
  if (json) {
    printJson(planJson(workspace, plan, dryRun));
    return;
  }
  if (dryRun) (await import("./diff.ts")).printPlan(workspace, plan);
  printResults();
  plan.warnings.forEach(warn);
}

/** The `hookkit test` line that sends this event. */
export function testLine(agent: Agent, event: string, trial?: Example): string {
  const call = Object.entries(trial ?? {}).flatMap(([flag, value]) => [
    `--${flag}`,
    shellWord(value),
  ]);
  const named = trial && event === eventFor(agent, "before-tool") ? [] : ["--event", event];
  return ["hookkit test", ...call, ...named].join(" ") + agentFlag(agent);
}

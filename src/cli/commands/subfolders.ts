import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { AGENTS } from "../../agents/index.ts";
import { FOLDERS } from "../../agents/launch.ts";
import { folderOf } from "../../agents/sites.ts";
import { Refusal } from "../../base/errors.ts";
import { joinPlans } from "../../install/plan/plan.ts";
import { planSubfolders, siteBelow } from "../../install/plan/subfolders.ts";
import { transact } from "../../install/transact.ts";
import { CONFIG_FILE, readConfig } from "../../run/config.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { doneLine, idleLine, print, safe } from "../output.ts";
import { report } from "../report.ts";

export async function subfolders(
  workspace: Workspace,
  flags: Flags & { off?: boolean },
): Promise<number> {
  const { off = false, dryRun = false } = flags;
  const { config } = readConfig(folderOf(workspace, "project"));
  if (!config && !off)
    throw new Refusal(`There is no ${FOLDERS.project}/${CONFIG_FILE} here. Run: hookkit init`);
  const inUse = AGENTS.filter(({ name }) => off || config?.agents.includes(name));
  const sites = inUse.flatMap((agent) => siteBelow(workspace, agent) ?? []);
  const plan = await transact(
    () => joinPlans(sites.map((site) => planSubfolders(workspace, site, !off))),
    dryRun,
  );
  if (!off) plan.warnings.push(...uncovered(workspace, inUse));
  await report(workspace, plan, flags, () => {
    for (const { agent, settings } of sites) {
      const verb = off
        ? dryRun
          ? "Would no longer cover"
          : "No longer covers"
        : dryRun
          ? "Would cover"
          : "Covers";
      const line = `${verb} ${agent.title} sessions that start in a subfolder, for you (${safe(shown(workspace, settings))})`;
      print(plan.files.length > 0 ? doneLine(line) : idleLine(`${line}. Nothing changed.`));
    }
    if (sites.length + plan.warnings.length === 0)
      print(idleLine("Nothing to do: the hooks here need no more than the project's settings."));
  });
  return 0;
}

/** Says which agents run no project hook in a subfolder, and have no way to. */
export function uncovered(workspace: Workspace, agents: Agent[]): string[] {
  const below = { ...workspace, cwd: join(workspace.project, "subfolder") };
  return agents
    .filter(
      (agent) =>
        agent.entries.gap?.(below, "project") &&
        !agent.entries.gap(workspace, "project") &&
        !siteBelow(workspace, agent),
    )
    .map(
      ({ title }) =>
        `${title} runs this project's hooks only when it is started in the root. For subfolders, add the guards with --scope user.`,
    );
}

import { join } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import { plural } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import { checkInstall } from "../../install/check.ts";
import { textOf } from "../../install/folder.ts";
import type { Order } from "../../install/plan/orders.ts";
import type { Plan } from "../../install/plan/plan.ts";
import { joinPlans } from "../../install/plan/plan.ts";
import { planScope } from "../../install/plan/scope.ts";
import type { Snapshot } from "../../install/snapshot.ts";
import { scopesOf, takeSnapshot } from "../../install/snapshot.ts";
import { describeRecipe, recordOf, unnoted } from "../../install/team.ts";
import { transact } from "../../install/transact.ts";
import { CONFIG_FILE } from "../../run/config.ts";
import type { RecipeRecord } from "../../run/team/record.ts";
import type { Scope } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { agentsNamed } from "../flags.ts";
import { doneLine, paint, print, printJson, safe, warn } from "../output.ts";
import { updatePresets } from "../presets.ts";
import { planJson, report } from "../report.ts";
import { shareLine } from "./add-text.ts";

export interface UpdateFlags extends Flags {
  check?: boolean;
  latest?: boolean;
}

export async function update(workspace: Workspace, flags: UpdateFlags): Promise<number> {
  const agents = flags.agent && agentsNamed(flags, "all");
  const scopes = flags.scope ? [flags.scope] : scopesOf(workspace);
  if (flags.check) return check(workspace, scopes, agents, flags);
  const orders = new Map<Scope, Order>();
  for (const scope of scopes) {
    const snapshot = takeSnapshot(workspace, scope);
    const fromPresets = await updatePresets(snapshot, flags);
    const noted = { ...noteChanged(snapshot, flags, fromPresets.files), ...fromPresets.noted };
    orders.set(scope, { ...fromPresets, noted, agents, force: flags.force ?? false });
  }
  const makePlan = (): Plan =>
    joinPlans(
      Array.from(orders, ([scope, order]) => planScope(takeSnapshot(workspace, scope), order)),
    );
  const plan = await transact(makePlan, flags.dryRun ?? false);
  plan.results = plan.results.filter(({ site }) => agents?.includes(site.agent) ?? true);
  plan.warnings.push(...trustSteps(workspace, plan));
  await report(workspace, plan, flags, () => printUpdates(workspace, plan, flags));
  return 0;
}

/** Names each changed recipe of the team's, and then loads it. A dry run loads nothing. */
function noteChanged(
  snapshot: Snapshot,
  { dryRun }: Flags,
  replaced: Order["files"],
): Record<string, RecipeRecord> {
  const { workspace, folder } = snapshot;
  const notes = unnoted(snapshot)
    .filter(({ file }) => !replaced?.has(file))
    .flatMap(({ name, file }) => {
      const path = join(folder.path, file);
      warn(
        `${dryRun ? "Would load" : "Loading"} ${shown(workspace, path)}, which is new or has changed.`,
      );
      return dryRun
        ? []
        : [[name, recordOf(describeRecipe(workspace, path, textOf(folder, file) ?? ""))]];
    });
  return Object.fromEntries(notes);
}

function trustSteps(workspace: Workspace, { results }: Plan): string[] {
  const sites = results.filter(({ status }) => status === "added").map(({ site }) => site);
  return [
    ...new Set(sites.flatMap(({ agent, scope }) => agent.trustStep?.(workspace, scope) ?? [])),
  ];
}

function printUpdates(
  workspace: Workspace,
  { results, files, warnings }: Plan,
  { dryRun, scope }: Flags,
): void {
  const updated = results.filter(({ status }) => status !== "unchanged");
  for (const settings of new Set(updated.map(({ site }) => site.settings))) {
    const names = updated
      .filter(({ site }) => site.settings === settings)
      .map(({ recipe }) => recipe.name);
    print(
      doneLine(
        `${dryRun ? "Would update" : "Updated"} ${names.join(", ")} in ${safe(shown(workspace, settings))}`,
      ),
    );
  }
  if (updated.length === 0 && files.length > 0) {
    print(
      doneLine(
        `${dryRun ? "Would bring" : "Brought"} ${plural(files.length, "file")} in line with ${CONFIG_FILE}`,
      ),
    );
  }
  const share = !dryRun && shareLine(workspace, files);
  if (share) print(`  Share it: ${paint.cyan(share)}`);
  if (files.length > 0) return;
  if (warnings.length > 0) print("Nothing was updated.");
  else if (results.length === 0)
    print(
      `No recipe is installed${scope ? ` in the ${scope} scope` : ""}. \`hookkit add\` installs one.`,
    );
  else
    print(
      doneLine(
        `Up to date with hookkit ${VERSION}: ${plural(new Set(results.map(({ recipe }) => recipe.name)).size, "recipe")}`,
      ),
    );
}

/** Runs nothing of the repository's, and writes nothing. */
async function check(
  workspace: Workspace,
  scopes: Scope[],
  agents: Agent[] | undefined,
  flags: Flags,
): Promise<number> {
  const all = scopes.map((scope) => checkInstall(takeSnapshot(workspace, scope), agents));
  const [problems, notes] = [
    all.flatMap((each) => each.problems),
    all.flatMap((each) => each.notes),
  ];
  const plan = joinPlans([...all.map((each) => each.plan), { warnings: notes }]);
  if (flags.json)
    printJson({ ...planJson(workspace, { ...plan, warnings: notes }, true), problems });
  else {
    if (problems.length === 0) print(doneLine(`The files and entries agree with ${CONFIG_FILE}`));
    else
      print(
        ...problems.map((problem) => `${paint.red("✗")} ${safe(problem)}`),
        "  To see the changes, run: hookkit update --dry-run",
      );
    notes.forEach(warn);
  }
  return problems.length > 0 ? 1 : 0;
}

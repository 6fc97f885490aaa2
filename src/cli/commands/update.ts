import { sitesOf } from "../../agents/sites.ts";
import { plural } from "../../base/text.ts";
import { VERSION } from "../../install/package-files.ts";
import { joinPlans, type Plan } from "../../install/plan.ts";
import { planAdd } from "../../install/plan-add.ts";
import { recipesWithEntries, survey } from "../../install/survey.ts";
import { transact } from "../../install/transact.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { agentsNamed, type Flags } from "../flags.ts";
import { doneLine, paint, print, safe } from "../output.ts";
import { report } from "../report.ts";
import { shareLine } from "./add-text.ts";

export async function update(workspace: Workspace, flags: Flags): Promise<number> {
  const sites = sitesOf(workspace, agentsNamed(flags, "all"), flags.scope);
  const makePlan = (): Plan =>
    joinPlans(
      survey(workspace, sites, flags.scope !== undefined).map((snapshot) => {
        const requests = recipesWithEntries(snapshot).map((recipe) => ({ recipe, edits: [] }));
        return requests.length > 0 ? planAdd(snapshot, requests, flags.force ?? false) : {};
      }),
    );
  const plan = await transact(makePlan, flags.dryRun ?? false);

  await report(workspace, plan, flags, () => {
    const verb = flags.dryRun ? "Would update" : "Updated";
    const updated = plan.results.filter(({ status }) => status !== "unchanged");
    for (const { recipe, site } of updated) {
      print(doneLine(`${verb} ${recipe.name} in ${safe(shown(workspace, site.settings))}`));
    }
    // Files in lib/ get new names, and `git commit -a` would leave those out.
    const share = shareLine(
      workspace,
      updated.map(({ site }) => site),
    );
    if (share && !flags.dryRun) print(`  Share it: ${paint.cyan(share)}`);
    if (updated.length > 0) return;
    if (plan.results.length === 0) {
      const where = flags.scope ? ` in the ${flags.scope} scope` : "";
      print(`No recipe is installed${where}. \`hookkit add\` installs one.`);
    } else if (plan.warnings.length > 0) print("Nothing was updated.");
    else {
      print(
        doneLine(`Up to date with hookkit ${VERSION}: ${plural(plan.results.length, "recipe")}`),
      );
    }
  });
  return 0;
}

import type { Finding } from "../finding.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

export const recipeNotReady: Rule = {
  name: "recipe-not-ready",
  summary: "A recipe lacks the tool or the command that it needs",
  async check({ workspace, installed }) {
    // One in the user scope serves many projects, and need not suit each.
    const here = installed.filter(({ site }) => site.scope !== "user");
    const reports = here.map(async (found): Promise<Finding[]> => {
      const obstacle = await found.recipe.obstacle?.(workspace.project, found.options);
      // CI often runs doctor without installing the project's dependencies.
      if (!obstacle || obstacle.passing) return [];
      const message = `${found.recipe.name} does nothing: ${obstacle.problem}`;
      return [{ severity: "warning", at: atEntry(found), message, fix: obstacle.fix }];
    });
    return (await Promise.all(reports)).flat();
  },
};

import { gapOf } from "../../install/not-running.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

export const recipeTwice: Rule = {
  name: "recipe-twice",
  summary: "A recipe is active in two scopes",
  check: ({ workspace, installed }) =>
    installed.flatMap((found, index) => {
      const { recipe, site } = found;
      const twin = installed
        .slice(0, index)
        .find((other) => other.recipe === recipe && other.site.agent === site.agent);
      if (!twin || gapOf(workspace, twin) || gapOf(workspace, found)) return [];
      // That is how a guard reaches sessions started in a subfolder, and it only costs time.
      const coversSubfolders =
        recipe.guard && site.scope === "local" && twin.site.scope === "project";
      return {
        severity: coversSubfolders ? "info" : "warning",
        at: atEntry(found),
        message: `${recipe.name} is also active from the ${twin.site.scope} scope, so it runs twice`,
        fix: `Keep one: hookkit remove ${recipe.name} --scope ${site.scope === "local" ? "local" : twin.site.scope}`,
      };
    }),
};

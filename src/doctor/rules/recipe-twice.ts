import { atEntry, type Rule } from "../rule.ts";

export const recipeTwice: Rule = {
  name: "recipe-twice",
  summary: "A recipe is active in two scopes",
  check: ({ installed }) =>
    installed.flatMap((found, index) => {
      const { recipe, site } = found;
      const twin = installed
        .slice(0, index)
        .find((other) => other.recipe === recipe && other.site.agent === site.agent);
      if (!twin) return [];
      return {
        severity: "warning",
        at: atEntry(found),
        message: `${recipe.name} is also active from the ${twin.site.scope} scope, so it runs twice`,
        fix: `Keep one: hookkit remove ${recipe.name} --scope ${site.scope === "local" ? "local" : twin.site.scope}`,
      };
    }),
};

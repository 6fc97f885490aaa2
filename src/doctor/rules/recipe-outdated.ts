import { VERSION } from "../../install/package-files.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

export const recipeOutdated: Rule = {
  name: "recipe-outdated",
  summary: "A recipe's script is from another version of hookkit",
  check: ({ installed }) =>
    installed
      .filter(({ state }) => state === "outdated" || state === "newer")
      .map((found) => ({
        severity: "info",
        at: atEntry(found),
        message: `${found.recipe.name} is from another build of hookkit (${found.script.worst.version ?? found.script.version}; this is ${VERSION})`,
        fix: found.state === "newer" ? "Use a newer hookkit." : "Run: hookkit update",
        repair:
          found.state === "newer" ? undefined : { kind: "reinstall", script: found.script.path },
      })),
};

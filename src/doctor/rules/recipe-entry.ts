import { compare } from "../../install/differences.ts";
import { launcherFor, wantedFor } from "../../install/entries.ts";
import type { Installed } from "../../install/inspect.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

/** How a recipe's entries differ from what this version writes for its options. */
export function entryChanges(
  workspace: Workspace,
  found: Installed,
): { tuned: string[]; stale: string[] } {
  const { site, recipe, options, handlers, script } = found;
  const launcher = launcherFor(workspace, site, options, handlers, script);
  const wanted = wantedFor(workspace, site, recipe, { ...options, launcher });
  const { differences, missing } = compare(workspace, site, handlers, wanted);
  return {
    tuned: [...new Set(differences.flatMap(({ tuned }) => tuned))],
    stale: [
      ...new Set(differences.flatMap(({ stale }) => Object.keys(stale))),
      ...missing.map(({ event }) => `no ${event} entry`),
    ],
  };
}

export const recipeEntry: Rule = {
  name: "recipe-entry",
  summary: "A recipe's entry differs from what hookkit would write",
  check: ({ workspace, installed }) =>
    installed.flatMap((found) => {
      const { tuned, stale } = entryChanges(workspace, found);
      if (found.state === "script missing" || tuned.length + stale.length === 0) return [];
      return {
        severity: "info",
        at: atEntry(found),
        message: `${found.recipe.name}'s entry is not as hookkit would write it (${[...tuned, ...stale].join(", ")})`,
        fix:
          tuned.length > 0 ? "Keep it, or reset it: hookkit update --force" : "Run: hookkit update",
      };
    }),
};

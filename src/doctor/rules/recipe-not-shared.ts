import { join } from "node:path";
import { ignoredByGit } from "../../install/git-ignore.ts";
import type { Installed } from "../../install/inspect.ts";
import { MANIFEST } from "../../install/support-files.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";
import { atEntry } from "../rule.ts";

function sharedFiles({ site, script }: Installed): string[] {
  return [...script.files.map(({ path }) => path), join(site.folder, MANIFEST)];
}

export const recipeNotShared: Rule = {
  name: "recipe-not-shared",
  summary: "git ignores a script that the shared settings need",
  check({ workspace, installed }) {
    const shared = installed.filter(({ site }) => site.scope === "project");
    const paths = shared.flatMap((found) => [found.site.settings, ...sharedFiles(found)]);
    const ignored = ignoredByGit(workspace, [...new Set(paths)]);
    return shared.flatMap((found) => {
      const path = sharedFiles(found).find((file) => ignored.includes(file));
      if (!path) return [];
      const cost = ignored.includes(found.site.settings)
        ? "teammates do not get"
        : "teammates get the entry without";
      return {
        severity: "warning",
        at: atEntry(found),
        message: `git ignores ${shown(workspace, path)}, so ${cost} it`,
        fix: "Change .gitignore, or use git add -f. To keep it to yourself, use the local scope.",
      };
    });
  },
};

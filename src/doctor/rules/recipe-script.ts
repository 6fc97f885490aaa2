import { join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { upward } from "../../base/files.ts";
import { readExactly } from "../../base/read-file.ts";
import type { Finding } from "../../checks/finding.ts";
import type { Installed } from "../../install/inspect.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { atEntry, type Rule } from "../rule.ts";

/** Whether Node would take the script for an ES module, or choke on the package.json that decides. */
function startsWrongly({ site }: Installed): boolean {
  const texts = upward(site.folder).map((folder) =>
    attempt(() => readExactly(join(folder, "package.json"))),
  );
  const nearest = texts.find((text) => text !== undefined);
  return (
    nearest !== undefined &&
    (attempt(() => JSON.parse(nearest.trim()).type ?? "") ?? "module") === "module"
  );
}

function problemWith(workspace: Workspace, installed: Installed): Omit<Finding, "at"> | undefined {
  const { recipe, script, state, site } = installed;
  const name = shown(workspace, script.path);
  const restore = {
    fix: "Run: hookkit update",
    repair: { kind: "reinstall", script: script.path },
  } as const;
  if (state === "script missing") {
    const why =
      script.state === state
        ? `${name} is missing`
        : "its entry names a script in another folder, as after a move";
    return { severity: "error", message: `${recipe.name} cannot run: ${why}`, ...restore };
  }
  if (startsWrongly(installed)) {
    const manifest = shown(workspace, join(site.folder, "package.json"));
    return {
      severity: "error",
      message: `${recipe.name} cannot start unless ${manifest} holds {}`,
      ...restore,
    };
  }
  if (state !== "edited") return undefined;
  return {
    severity: "warning",
    message: `${name} was edited`,
    fix: "To restore it, run: hookkit update --force",
  };
}

export const recipeScript: Rule = {
  name: "recipe-script",
  summary: "A recipe's script is missing or edited",
  check: ({ workspace, installed }) =>
    installed.flatMap((found) => {
      const problem = problemWith(workspace, found);
      return problem ? { ...problem, at: atEntry(found) } : [];
    }),
};

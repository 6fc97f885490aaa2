import { relative } from "node:path";
import { forwardSlashes } from "../../base/paths.ts";
import type { Handler } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { isGuard } from "../hook.ts";
import type { Rule } from "../rule.ts";

/** A folder that a command can always name, and the way to name it. */
export interface Root {
  folder: string;
  spelling: string;
}

/** For an agent whose hooks may start in any folder. `rootFor` gives nothing where they cannot. */
export function relativePath(
  rootFor: (workspace: Workspace, handler: Handler) => Root | undefined,
): Rule {
  return {
    name: "relative-path",
    summary: "A script's path depends on the current folder",
    check: ({ workspace, hooks }) =>
      hooks.flatMap((hook) => {
        const file = hook.files.find(({ relative, exists }) => relative && exists);
        const root = file && rootFor(workspace, hook.handler);
        if (!file || !root) return [];
        const cost = isGuard(hook) ? "and the guard does not run " : "";
        const said = `named from the current folder, so it is not found ${cost}once the agent is in another`;
        return {
          severity: isGuard(hook) ? "warning" : "info",
          at: hook.at,
          message: `${shown(workspace, file.path)} is ${said}`,
          cause: `Each of these scripts is ${said}`,
          fix: `Use "${root.spelling}/${forwardSlashes(relative(root.folder, file.path))}".`,
        };
      }),
  };
}

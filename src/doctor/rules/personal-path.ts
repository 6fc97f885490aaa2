import { forwardSlashes } from "../../base/paths.ts";
import { rootInShell } from "../../settings/invocation.ts";
import type { Source } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Hook } from "../hook.ts";
import type { Rule } from "../rule.ts";

// Accounts that every container or CI machine of a kind has are nobody's in particular.
const HOME_FOLDER =
  /(?<=^|[\s=>])(?:\/Users|\/home|[a-z]:\/+Users)\/+(?!(?:linuxbrew|Shared|node|vscode|runner)\/)[^/\s"'$]+\//i;

export function isShared({ origin, scope }: Source): boolean {
  return origin === "project" || scope === "project";
}

/** The start of a path that holds on one person's machine only, in a file that a team shares. */
export function personalPathIn(
  { project }: Workspace,
  { handler, text }: Hook,
): string | undefined {
  if (!isShared(handler.source)) return undefined;
  const words = forwardSlashes(
    [text, handler.fields.args ?? []].flat().join(" ").replace(/["']/g, ""),
  );
  const root = `${forwardSlashes(project)}/`;
  return HOME_FOLDER.exec(words)?.[0] ?? (` ${words}`.includes(` ${root}`) ? root : undefined);
}

export const personalPath: Rule = {
  name: "personal-path",
  summary: "Shared settings name a path on one person's machine",
  check: ({ workspace, hooks }) =>
    hooks.flatMap((hook) => {
      const path = personalPathIn(workspace, hook);
      if (!path) return [];
      return {
        severity: "warning",
        at: hook.at,
        message: `${path} is on one person's machine, and this file is shared`,
        fix: `Start from "${rootInShell(hook.handler.source.agent)}" or "$HOME".`,
      };
    }),
};

import { isInside } from "../../base/files.ts";
import { atField } from "../../checks/finding.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";
import { isShared, personalPathIn } from "./personal-path.ts";

const INSTALLED_LATER = /[\\/](?:node_modules|\.?venv|vendor)[\\/]/;

export const scriptMissing: Rule = {
  name: "script-missing",
  summary: "A command names a script that is not there",
  check({ workspace, commands }) {
    const missing = commands.flatMap((command) =>
      command.scripts
        .filter(({ exists, guarded }) => !exists && !guarded)
        // A variable left as text, a split command line and one person's path each have their own rule.
        .filter(
          ({ written }) =>
            !/\$\{?[A-Z_]/.test(written) && !(command.execForm && /^[~"']|\s\S*\//.test(written)),
        )
        .filter(() => !personalPathIn(workspace, command))
        .map((script) => ({ handler: command.handler, script })),
    );
    const inProject = missing
      .map(({ script }) => script.path)
      .filter((path) => isInside(path, workspace.project));
    const ignored = ignoredByGit(workspace, [...new Set(inProject)]);
    return missing.map(({ handler, script: { path, written } }) => {
      // What is built, installed or outside the repository may be there on the machines that matter.
      const elsewhere =
        isShared(handler.source) && (!inProject.includes(path) || ignored.includes(path));
      const isTilde = written.startsWith("~");
      return {
        severity: !isTilde && (elsewhere || INSTALLED_LATER.test(path)) ? "warning" : "error",
        at: atField(handler, "command"),
        message: isTilde
          ? `${written} is not found: quotes keep ~ from expanding`
          : `${shown(workspace, path)} does not exist`,
        fix: isTilde ? 'Write "$HOME/…" instead.' : "Put the script there, or correct the path.",
      };
    });
  },
};

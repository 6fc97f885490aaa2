import { basename, dirname, join, relative, sep } from "node:path";
import { isInside, kindOf } from "../../base/files.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { choicesIn, spareRuns } from "../fallbacks.ts";
import type { Finding } from "../finding.ts";
import type { Hook, ScriptFile } from "../hook.ts";
import type { Rule } from "../rule.ts";
import { isShared, personalPathIn } from "./personal-path.ts";

const DEPENDENCIES = /^.*?[\\/](?:node_modules|\.?venv|vendor)(?=[\\/])/;

/** A variable left as text, a split command line and one person's path each have their own rule. */
function hasOwnRule(workspace: Workspace, hook: Hook, { written }: ScriptFile): boolean {
  const isUnsplit = !hook.invocation.shell && /^[~"']|\s[^\s/]*\//.test(written);
  return /\$\{?[A-Z_]/.test(written) || isUnsplit || personalPathIn(workspace, hook) !== undefined;
}

/** The sides of a `||` that are not needed, since the other side names only scripts that exist. */
function spareText(hook: Hook): string {
  const works = (side: string): boolean => {
    const named = hook.files.filter(({ path }) => side.includes(basename(path)));
    return named.length > 0 && named.every(({ exists }) => exists);
  };
  return choicesIn(hook)
    .filter((sides) => sides.some(works))
    .flat()
    .join("\n");
}

function missingFiles(workspace: Workspace, hook: Hook): ScriptFile[] {
  const missing = hook.files.filter(({ exists, isOptional }) => !exists && !isOptional);
  if (missing.length === 0) return [];
  const present = new Set(hook.files.filter(({ exists }) => exists).map(({ run }) => run));
  const spare = spareRuns(hook.runs, (run) => present.has(run));
  const choices = spareText(hook);
  return missing
    .filter(({ run, path }) => !spare.has(run) && !choices.includes(basename(path)))
    .filter((file) => !hasOwnRule(workspace, hook, file));
}

function describe(
  workspace: Workspace,
  { handler }: Hook,
  { path, written }: ScriptFile,
  ignored: Set<string>,
): Omit<Finding, "at"> {
  const { project, home } = workspace;
  if (written.startsWith("~")) {
    const message = `${written} is not found: quotes keep ~ from expanding`;
    return { severity: "error", message, fix: 'Write "$HOME/…" instead.' };
  }
  const message = `${shown(workspace, path)} does not exist`;
  const fix = "Put the script there, or correct the path.";
  const dependencies = DEPENDENCIES.exec(path)?.[0];
  if (dependencies) {
    if (kindOf(dependencies)) return { severity: "warning", message, fix };
    const cause = `${shown(workspace, dependencies)} is not installed here`;
    return { severity: "info", message, cause, fix: "Install the project's dependencies." };
  }
  // What is built, or is outside the repository, may be there on the machines that matter.
  if (!isShared(handler.source)) return { severity: "error", message, fix };
  if (ignored.has(path)) {
    const cause = "These scripts do not exist, and git ignores them";
    return { severity: "warning", message, cause, fix: "Build or commit what the hook runs." };
  }
  if (isInside(path, project)) return { severity: "error", message, fix };
  const top = isInside(path, home)
    ? join(home, relative(home, path).split(sep)[0] ?? "")
    : undefined;
  return {
    severity: "warning",
    message,
    cause: `These hooks run scripts under ${shown(workspace, top ?? dirname(path))} that are not there`,
    fix: "Install them there, or name scripts that are in the project.",
  };
}

export const scriptMissing: Rule = {
  name: "script-missing",
  summary: "A command names a script that is not there",
  check({ workspace, hooks }) {
    const missing = hooks.flatMap((hook) =>
      missingFiles(workspace, hook).map((file) => ({ hook, file })),
    );
    const paths = new Set(missing.map(({ file }) => file.path));
    const inProject = [...paths].filter((path) => isInside(path, workspace.project));
    const ignored = new Set(ignoredByGit(workspace, inProject));
    return missing.map(({ hook, file }) => ({
      ...describe(workspace, hook, file, ignored),
      at: hook.at,
    }));
  },
};

import { basename, dirname, join, relative, sep } from "node:path";
import { isInside, kindOf } from "../../base/files.ts";
import { isKnown } from "../../base/marks.ts";
import { ignoredByGit } from "../../install/git-ignore.ts";
import { specOf } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { mention } from "../code/search.ts";
import { choicesIn, spareRuns } from "../fallbacks.ts";
import type { Finding } from "../finding.ts";
import type { Hook, ScriptFile } from "../hook.ts";
import { firstIn, isAllRead } from "../hook.ts";
import { severityOfAbsence } from "../programs.ts";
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
  hook: Hook,
  { path, written, interpreter }: ScriptFile,
  ignored: Set<string>,
): Omit<Finding, "at"> {
  const { project, home } = workspace;
  if (written.startsWith("~")) {
    const message = `${written} is not found: quotes keep ~ from expanding`;
    return { severity: "error", message, fix: 'Write "$HOME/…" instead.' };
  }
  const { handler, text } = hook;
  const exitsTwo = /^(?:python[\d.]*|uv)$/.test(interpreter ?? "") && !/\|\||;/.test(text);
  const blocks = exitsTwo && specOf(handler).blocks && !handler.fields.async;
  const message = `${shown(workspace, path)} does not exist${blocks ? `. ${interpreter} then exits 2, which blocks every ${handler.event}` : ""}`;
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
    severity: severityOfAbsence(workspace, hook),
    isAboutMachine: true,
    message,
    cause: `These hooks run scripts under ${shown(workspace, top ?? dirname(path))} that are not there`,
    fix: "Install them there, or name scripts that are in the project.",
  };
}

/** A redirect fails if its folder is not there, and the command with it. */
function absentFolders(workspace: Workspace, hooks: Hook[]): Finding[] {
  if (hooks.some((hook) => !hook.recipe && (!isAllRead(hook) || firstIn(hook, makesFolders))))
    return [];
  return hooks.flatMap(({ outputs, at }) => {
    const folder = outputs
      .map(dirname)
      .find((each) => isKnown(each) && isInside(each, workspace.project) && !kindOf(each));
    if (!folder) return [];
    const message = `The command writes into ${shown(workspace, folder)}/, which does not exist and which no hook makes`;
    return { severity: "warning", at, message, fix: "Start the command with mkdir -p." };
  });
}

const makesFolders = mention(/mkdir|makedirs|New-Item/i);

export const scriptMissing: Rule = {
  name: "script-missing",
  summary: "A command names a script or a folder that is not there",
  check({ workspace, hooks }) {
    const missing = hooks.flatMap((hook) =>
      missingFiles(workspace, hook).map((file) => ({ hook, file })),
    );
    const paths = new Set(missing.map(({ file }) => file.path));
    const inProject = [...paths].filter((path) => isInside(path, workspace.project));
    const ignored = new Set(ignoredByGit(workspace, inProject));
    return [
      ...missing.map(({ hook, file }) => ({
        ...describe(workspace, hook, file, ignored),
        at: hook.at,
      })),
      ...absentFolders(workspace, hooks),
    ];
  },
};

import { relative } from "node:path";
import { AGENTS } from "../../agents/index.ts";
import type { Site } from "../../agents/sites.ts";
import { isEntry, sitesOf } from "../../agents/sites.ts";
import { append } from "../../base/collections.ts";
import { isInside, isLink, kindOf, upward } from "../../base/files.ts";
import { git } from "../../base/git.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { realPath } from "../../base/real-path.ts";
import { plural, sentence, shellWord } from "../../base/text.ts";
import { oldFolderOf, oldScriptOf } from "../../install/migrate/old-install.ts";
import { describeOptions } from "../../install/option-values.ts";
import type { FileChange, Plan, Result } from "../../install/plan/plan.ts";
import { isTeams } from "../../install/snapshot.ts";
import { withDefaults } from "../../run/options.ts";
import { triggersOf } from "../../run/recipe.ts";
import { trustedEnv } from "../../settings/environment.ts";
import type { Source } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { doneLine, idleLine, paint, print, safe, wrap } from "../output.ts";
import { testLine } from "../report.ts";

interface Setting {
  /** The sources as they were before the plan. */
  before: Source[];
  dryRun: boolean;
  /** What goes before `hookkit` in a line to copy. */
  prefix: string;
}

export function otherHooksAt(site: Site, sources: Source[]): number {
  const { handlers = [] } = sources.find(({ file }) => file === site.settings) ?? {};
  return handlers.filter((handler) => !isEntry(handler) && !oldScriptOf(site, handler)).length;
}

export function printAdded(workspace: Workspace, { results, files }: Plan, setting: Setting): void {
  const { before, dryRun } = setting;
  const groups = new Map<string, Result[]>();
  for (const result of results)
    append(groups, `${result.recipe.name} ${result.status} ${result.site.scope}`, result);
  [...groups.values()].forEach((group, index) => {
    const [result] = group as [Result];
    const { name } = result.recipe;
    const file = safe(group.map(({ site }) => shown(workspace, site.settings)).join(", "));
    const others = group.reduce((sum, { site }) => sum + otherHooksAt(site, before), 0);
    const untouched = others && index === 0 ? ` (${plural(others, "other hook")} untouched)` : "";
    const headline = {
      added: `${dryRun ? "Would add" : "Added"} ${name} to ${file}${untouched}`,
      updated: `${dryRun ? "Would update" : "Updated"} ${name} in ${file}`,
    }[result.status as string];
    if (!headline) print(idleLine(`${name} is already in ${file}. Nothing changed.`));
    else print(doneLine(headline), ...details(result, setting));
  });
  const line = !dryRun && shareLine(workspace, files);
  if (line) print(`  Share ${groups.size > 1 ? "them" : "it"}: ${paint.cyan(line)}`);
}

function details(result: Result, { dryRun, prefix }: Setting): string[] {
  const set = describeOptions(result.options).map(shellWord).join(" ");
  const line = !dryRun && tryLine(result);
  return [
    // A dry run has not loaded a preset's recipes.
    ...(result.recipe.summary ? [`  ${wrap(safe(sentence(result.recipe.summary)), 2)}`] : []),
    ...(set ? [`  Options: ${wrap(safe(set), 11)}`] : []),
    ...(line ? [`  Try it: ${paint.cyan(prefix + line)}`] : []),
  ];
}

export function tryLine({ recipe, site, options }: Result): string | undefined {
  if (isTeams(recipe)) return `hookkit test --recipe ${recipe.name}`;
  const [trigger] = triggersOf(recipe, withDefaults(recipe.options, options));
  const { deny = [], pass = [] } = recipe.examples ?? {};
  const [example] = [...deny, ...pass];
  const tool = !example || "bash" in example ? "shell" : "edit";
  const [binding] = trigger
    ? site.agent.bind({ ...trigger, tools: trigger.tools.length > 0 ? [tool] : [] })
    : [];
  return recipe.shownBy ?? (binding && testLine(site.agent, binding.event, example));
}

/** The `git add` line for those of these files that a team shares. */
export function shareLine(workspace: Workspace, files: FileChange[]): string | undefined {
  const { cwd, project } = workspace;
  const sites = sitesOf(workspace, AGENTS).filter(({ scope }) => scope === "project");
  const shared = sites.flatMap((site) => [site.settings, site.folder, oldFolderOf(site)]);
  const changed = shared.filter((path) => files.some((change) => isInside(change.path, path)));
  const words = changed
    .filter(
      (path) =>
        kindOf(path) ||
        (workspace.git && git(project, ["ls-files", "--", path], trustedEnv(workspace))),
    )
    .flatMap((path) => {
      // git adds nothing beyond a link, so it needs the link and the place that it leads to.
      const link = upward(path).findLast((part) => isInside(part, project) && isLink(part));
      return link ? [link, realPath(path)] : path;
    })
    .filter((path) => isInside(path, project))
    .map((path) => shellWord(forwardSlashes(relative(cwd, path))));
  return words.length > 0 ? safe(`git add ${[...new Set(words)].join(" ")}`) : undefined;
}

import { relative } from "node:path";
import { bindingsOf } from "../../agents/binding.ts";
import type { Site } from "../../agents/sites.ts";
import { isInside, isLink, upward } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { realPath } from "../../base/real-path.ts";
import { plural, shellWord } from "../../base/text.ts";
import { scriptNamedBy } from "../../install/command-line.ts";
import { describeOptions } from "../../install/option-values.ts";
import type { Plan, Result } from "../../install/plan.ts";
import { withDefaults } from "../../run/options.ts";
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
  return handlers.filter((handler) => !scriptNamedBy(site, handler)).length;
}

export function printSite(workspace: Workspace, site: Site, plan: Plan, setting: Setting): void {
  const { before, dryRun } = setting;
  const file = safe(shown(workspace, site.settings));
  const results = plan.results.filter((result) => result.site === site);
  const others = otherHooksAt(site, before);

  results.forEach((result, index) => {
    const { name } = result.recipe;
    const untouched = others && index === 0 ? ` (${plural(others, "other hook")} untouched)` : "";
    const headline = {
      added: `${dryRun ? "Would add" : "Added"} ${name} to ${file}${untouched}`,
      updated: `${dryRun ? "Would update" : "Updated"} ${name} in ${file}`,
    }[result.status as string];
    if (!headline) print(idleLine(`${name} is already in ${file}. Nothing changed.`));
    else print(doneLine(headline), ...details(result, setting));
  });

  const changed = results.some(({ status }) => status !== "unchanged");
  const line = changed && !dryRun && shareLine(workspace, [site]);
  if (line) print(`  Share ${results.length > 1 ? "them" : "it"}: ${paint.cyan(line)}`);
}

function details(result: Result, { dryRun, prefix }: Setting): string[] {
  const set = describeOptions(result.options).map(shellWord).join(" ");
  const line = !dryRun && tryLine(result);
  return [
    `  ${wrap(`${result.recipe.summary}.`, 2)}`,
    ...(set ? [`  Options: ${wrap(safe(set), 11)}`] : []),
    ...(line ? [`  Try it: ${paint.cyan(prefix + line)}`] : []),
  ];
}

export function tryLine({ recipe, site, options }: Result): string | undefined {
  const [binding] = bindingsOf(site.agent, recipe, withDefaults(recipe.options, options));
  return recipe.shownBy ?? (binding && testLine(site.agent, binding.event, recipe.trial));
}

/** The `git add` line for those of these sites that a team shares. */
export function shareLine({ cwd, project }: Workspace, sites: Site[]): string | undefined {
  const words = sites
    .filter(({ scope }) => scope === "project")
    .flatMap(({ settings, folder }) => [settings, folder])
    .flatMap((path) => {
      // git adds nothing beyond a link, so it needs the link and the place that it leads to.
      const link = upward(path).findLast((part) => isInside(part, project) && isLink(part));
      return link ? [link, realPath(path)] : path;
    })
    .filter((path) => isInside(path, project))
    .map((path) => shellWord(forwardSlashes(relative(cwd, path))));
  return words.length > 0 ? safe(`git add ${[...new Set(words)].join(" ")}`) : undefined;
}

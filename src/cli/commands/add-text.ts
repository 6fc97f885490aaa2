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
import { withDefaults } from "../../runtime/options.ts";
import type { Source } from "../../settings/source.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { paint, print, safe, wrap } from "../output.ts";
import { testLine } from "../report.ts";

export function printSite(
  workspace: Workspace,
  site: Site,
  plan: Plan,
  before: Source[],
  dryRun: boolean,
): void {
  const file = safe(shown(workspace, site.settings));
  const results = plan.results.filter((result) => result.site === site);
  const others = before
    .find((source) => source.file === site.settings)
    ?.handlers.filter((handler) => !scriptNamedBy(site, handler)).length;

  results.forEach((result, index) => {
    const { name } = result.recipe;
    const untouched = others && index === 0 ? ` (${plural(others, "other hook")} untouched)` : "";
    const headline = {
      added: `${dryRun ? "Would add" : "Added"} ${name} to ${file}${untouched}`,
      updated: `${dryRun ? "Would update" : "Updated"} ${name} in ${file}`,
    }[result.status as string];
    if (!headline) print(`${paint.dim("·")} ${name} is already in ${file}. Nothing changed.`);
    else print(`${paint.green("✓")} ${wrap(headline, 2)}`, ...details(result, dryRun));
  });

  const changed = results.some(({ status }) => status !== "unchanged");
  if (site.scope !== "project" || !changed || dryRun) return;
  const paths = [site.settings, site.folder].flatMap((path) => {
    // git adds nothing beyond a link, so it needs the link and the place that it leads to.
    const link = upward(path).findLast((part) => isInside(part, workspace.project) && isLink(part));
    const both = link ? [link, realPath(path)] : [path];
    return both
      .filter((part) => isInside(part, workspace.project))
      .map((part) => shellWord(forwardSlashes(relative(workspace.cwd, part))));
  });
  print(
    `  Share ${results.length > 1 ? "them" : "it"}: ${paint.cyan(safe(`git add ${[...new Set(paths)].join(" ")}`))}`,
  );
}

function details({ recipe, site, options }: Result, dryRun: boolean): string[] {
  const set = describeOptions(options).map(shellWord).join(" ");
  const [group] = bindingsOf(site.agent, recipe, withDefaults(recipe.options, options));
  return [
    `  ${wrap(`${recipe.summary}.`, 2)}`,
    ...(set ? [`  Options: ${wrap(safe(set), 11)}`] : []),
    ...(group && !dryRun
      ? [
          `  Try it: ${paint.cyan(recipe.shownBy ?? testLine(site.agent, group.event, recipe.trial))}`,
        ]
      : []),
  ];
}

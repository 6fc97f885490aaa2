import type { Site } from "../agents/sites.ts";
import { loadSources, sourceAt } from "../agents/sources.ts";
import { isInside } from "../base/files.ts";
import { realPath } from "../base/real-path.ts";
import { withDefaults } from "../run/options.ts";
import { triggersOf } from "../run/recipe.ts";
import { parseJson } from "../settings/documents/json.ts";
import { droppingFault, type Source } from "../settings/source.ts";
import { switchedOffBy } from "../settings/switches.ts";
import { shown, shownAt, type Workspace } from "../settings/workspace.ts";
import { ignoredByGit } from "./git-ignore.ts";
import { findInstalled } from "./installed.ts";
import { absences, describeAbsence, gapOf } from "./not-running.ts";
import type { Plan, Result } from "./plan/plan.ts";

// What stands between a plan that succeeded and hooks that work.

export async function cautions(workspace: Workspace, sites: Site[], plan: Plan): Promise<string[]> {
  const agents = [...new Set(sites.map(({ agent }) => agent))];
  const sources = await loadSources(workspace, agents);
  const after = sourcesAfter(sources, sites, plan);
  const obstacles = await Promise.all(plan.results.map((result) => obstacleOf(workspace, result)));
  return [
    ...new Set([
      ...sites.flatMap((site) => inactive(workspace, site, after)),
      ...offHere(workspace, sites, after, plan.results),
      ...obstacles.flat(),
      ...plan.results.flatMap(limitsOf),

      ...unshared(workspace, plan.results),
    ]),
  ];
}

function offHere(
  workspace: Workspace,
  sites: Site[],
  sources: Source[],
  results: Result[],
): string[] {
  if (results.length === 0) {
    return sites.flatMap((site) => {
      const gap = gapOf(workspace, { site });
      return gap ? `It is off for ${site.agent.title} started here: ${gap.why}.` : [];
    });
  }
  const added = findInstalled(workspace, sites, sources).filter((found) =>
    results.some(({ site, recipe }) => site === found.site && recipe.name === found.recipe.name),
  );
  return absences(workspace, added, sources).map(describeAbsence);
}

/** The sources as the plan leaves them, which in a dry run is not as they are on the disk. */
function sourcesAfter(sources: Source[], sites: Site[], plan: Plan): Source[] {
  const planned = sites.flatMap((site) => {
    const text = plan.files.find(({ path }) => path === site.settings)?.after;
    return text === undefined ? [] : sourceAt(site, parseJson(text));
  });
  return [
    ...sources.filter(({ file }) => !planned.some((source) => source.file === file)),
    ...planned,
  ];
}

function inactive(workspace: Workspace, site: Site, sources: Source[]): string[] {
  const source = sources.find(({ file }) => file === site.settings);
  if (!source) return [];
  const { title } = site.agent;
  const fault = droppingFault(source);
  const off = switchedOffBy(source, sources);
  const isProject = site.scope === "project";
  return [
    fault &&
      `Not active yet: ${title} drops the whole file. ${shownAt(workspace, source, fault.offset)}: ` +
        `${fault.message}. ${fault.fix}`,
    off && `Not active yet: ${shownAt(workspace, off.source, off.node.start)} has ${off.text}.`,
    site.agent.trustStep?.(workspace, site.scope),
    isProject &&
      !isInside(realPath(site.folder), workspace.project) &&
      `${shown(workspace, site.folder)} is behind a link that leaves the project, so teammates ` +
        "would get the entries without their scripts. To keep it to yourself, use --scope local.",
  ].filter((caution) => typeof caution === "string");
}

/** A recipe depends on its usual moment, and on being told that the agent is waiting. */
function limitsOf({ recipe, site: { agent }, options }: Result): string[] {
  const hasNoRules =
    recipe.denyRules?.(withDefaults(recipe.options, options)).length && !agent.entries.denyList;
  const cannotAsk = options.ask === true && !agent.wire.asks;
  if (hasNoRules) return [`${agent.title} has no deny rules, so ${recipe.name} adds none there.`];
  if (cannotAsk) return [`${agent.title} cannot reliably ask, so ${recipe.name} denies there.`];
  return triggersOf(recipe, withDefaults(recipe.options, options))
    .filter(({ moment }, index) => index === 0 || moment === "waiting")
    .flatMap(({ moment }) => agent.limits?.[moment] ?? [])
    .map((limit) => `In ${agent.title}, ${recipe.name} ${limit}.`);
}

async function obstacleOf(
  workspace: Workspace,
  { recipe, site, options }: Result,
): Promise<string[]> {
  const inForce = withDefaults(recipe.options, options);
  const advice = recipe.advice?.(process.platform, inForce);
  const inProject = site.scope !== "user" || workspace.git !== undefined;
  const obstacle = inProject && (await recipe.obstacle?.(workspace.project, inForce));
  return [
    ...(obstacle ? [`${recipe.name} does nothing yet: ${obstacle.problem}. ${obstacle.fix}`] : []),
    ...(advice ? [advice] : []),
  ];
}

/** Where git ignores the folder and not the settings, the plan is refused. */
function unshared(workspace: Workspace, results: Result[]): string[] {
  const files = results
    .filter(({ site }) => site.scope === "project")
    .map(({ site }) => site.settings);
  return ignoredByGit(workspace, [...new Set(files)]).map(
    (file) =>
      `git ignores ${shown(workspace, file)}, so teammates get no hooks until they run hookkit update. ` +
      "To share it, change .gitignore, or use git add -f.",
  );
}

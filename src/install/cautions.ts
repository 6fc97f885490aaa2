import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { type Site, sitesOf } from "../agents/sites.ts";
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
import { findInstalled } from "./inspect.ts";
import { absences, describeAbsence, gapOf } from "./not-running.ts";
import type { Plan, Result } from "./plan.ts";
import { MANIFEST } from "./support-files.ts";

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
      ...activeTwice(workspace, agents, sources, plan.results),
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
    results.some(({ site, recipe }) => site === found.site && recipe === found.recipe),
  );
  return absences(workspace, added, sources).map(describeAbsence);
}

function activeTwice(
  workspace: Workspace,
  agents: Agent[],
  sources: Source[],
  results: Result[],
): string[] {
  const installed = findInstalled(workspace, sitesOf(workspace, agents), sources);
  // The main checkout's local settings load in its worktrees and subfolders too.
  const checkout = workspace.git?.main ?? workspace.git?.root ?? workspace.project;
  const inCheckout = { ...workspace, project: checkout };
  const inherited = findInstalled(
    inCheckout,
    sitesOf(inCheckout, agents).filter(
      ({ scope }) => scope === "local" && checkout !== workspace.project,
    ),
    sources,
  );
  return results.flatMap(({ recipe, site }) =>
    [...installed, ...inherited]
      .filter((other) => other.recipe === recipe && other.site.agent === site.agent)
      .filter((other) => other.site.settings !== site.settings)
      .filter((other) => inherited.includes(other) || !gapOf(workspace, other))
      .map((other) => {
        const { scope } = other.site;
        const there = inherited.includes(other) ? `, run in ${checkout}` : "";
        return (
          `${recipe.name} is already active from the ${scope} scope, so it will run twice. ` +
          `To keep one${there}: hookkit remove ${recipe.name} --scope ${scope}`
        );
      }),
  );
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

/** The files that a teammate needs beside the entries. The folder's own .gitignore sees to lib/. */
function sharedFiles({ recipe, site }: Result): string[] {
  const names = site.scope === "project" ? [recipe.name, MANIFEST] : [];
  return names.map((name) => join(site.folder, name));
}

function unshared(workspace: Workspace, results: Result[]): string[] {
  const ignored = ignoredByGit(workspace, [...new Set(results.flatMap(sharedFiles))]);
  const sites = new Set(
    results
      .filter((result) => sharedFiles(result).some((path) => ignored.includes(path)))
      .map(({ site }) => site),
  );
  return [...sites].map(
    ({ folder }) =>
      `git ignores files in ${shown(workspace, folder)}/. Entries committed without their scripts ` +
      "fail for the whole team, and a guard then blocks every call. Change .gitignore, or use git add -f.",
  );
}

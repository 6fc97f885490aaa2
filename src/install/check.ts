import { basename, join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import type { Agent } from "../agents/agent.ts";
import type { Site } from "../agents/sites.ts";
import { isEntry } from "../agents/sites.ts";
import { sourceAt } from "../agents/sources.ts";
import { VERSION } from "../base/version.ts";
import { CONFIG_FILE } from "../run/config.ts";
import type { Handler } from "../settings/source.ts";
import { shown } from "../settings/workspace.ts";
import { builtFilesIn } from "./built-files.ts";
import { tuningOf } from "./entries/reconcile.ts";
import { CORE_FILES } from "./folder.ts";
import { oldScriptOf } from "./migrate/old-install.ts";
import type { Plan } from "./plan/plan.ts";
import { planScope } from "./plan/scope.ts";
import { presetProblems } from "./presets/preset.ts";
import type { Snapshot } from "./snapshot.ts";
import { teamRecipesIn } from "./snapshot.ts";
import { unnoted } from "./team.ts";

// `update --check`: where the files and entries disagree with hookkit.json.

export interface CheckResult {
  problems: string[];
  /** Another build or an older format is no fault, or each release would fail everyone's CI. */
  notes: string[];
  plan: Plan;
}

export function checkInstall(snapshot: Snapshot, agents: Agent[] | undefined): CheckResult {
  const { workspace, folder, config } = snapshot;
  const plan = planScope(snapshot, { force: false, agents, keepsOld: true });
  const name = (path: string): string => shown(workspace, path);
  const built = config
    ? [
        ...CORE_FILES,
        ...RECIPES.filter(({ name }) => config.recipes[name]).map(({ name }) => `recipes/${name}`),
      ].map(builtFilesIn(folder))
    : [];
  const otherBuild = built.filter(({ state }) => state === "outdated" || state === "newer");
  const changes = plan.files.filter(
    ({ path, role, before, after }) =>
      before !== after && role !== "support" && !otherBuild.some((file) => file.path === path),
  );
  const sites = snapshot.mentioning.filter(({ agent }) => agents?.includes(agent) ?? true);
  const handlersAt = (site: Site): Handler[] =>
    sourceAt(site, snapshot.settingsOf(site).document).handlers;
  const known = [...RECIPES, ...teamRecipesIn(folder, snapshot.scope)].map((recipe) => recipe.name);
  const problems = [
    ...changes.map(
      ({ path, before, after }) =>
        `${name(path)} ${before === undefined ? "is missing" : after === undefined ? "is not needed" : `does not agree with ${CONFIG_FILE}`}`,
    ),
    ...plan.files
      .filter(({ path }) => basename(path) === "package.json")
      .map(({ path }) => `${name(path)} must hold {}`),
    ...built
      .filter(({ state }) => state === "edited")
      .map(({ path }) => `${name(path)} was edited`),
    ...unnoted(snapshot).map(
      ({ file }) => `${name(join(folder.path, file))} has changed since the last update`,
    ),
    ...Object.keys(config?.recipes ?? {})
      .filter((each) => !known.includes(each) && !folder.files.has(`recipes/${each}`))
      .map((each) => `${CONFIG_FILE} names ${each}, which has no file`),
    ...presetProblems(folder, config).map(({ message }) => message),
    ...sites.flatMap((site) =>
      handlersAt(site)
        .filter((handler) => isEntry(handler) && tuningOf(site.agent, handler).length > 0)
        .map(({ event }) => `hookkit's ${event} entry in ${name(site.settings)} was edited`),
    ),
  ];
  const notes = [
    ...otherBuild
      .slice(0, 1)
      .map(
        ({ version }) =>
          `${name(folder.path)} is from another build of hookkit (${version}; this is ${VERSION}).`,
      ),
    ...sites
      .filter((site) => handlersAt(site).some((handler) => oldScriptOf(site, handler)))
      .map(
        ({ settings }) =>
          `${name(settings)} has entries of an older format. hookkit update migrates them.`,
      ),
  ];
  return { problems, notes, plan };
}

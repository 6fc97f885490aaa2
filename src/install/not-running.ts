import { isDeepStrictEqual } from "node:util";
import type { LoadProblem } from "../agents/entries.ts";
import { agentFlag } from "../agents/index.ts";
import { sitesOf } from "../agents/sites.ts";
import type { JsonObject } from "../base/json.ts";
import { shellWord } from "../base/text.ts";
import { clock } from "../base/time.ts";
import { OFF_VARIABLE, switchesOff } from "../run/process.ts";
import { pauseOf } from "../run/state/pauses.ts";
import { settingsEnv } from "../settings/invocation.ts";
import type { Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { coversSubfolders } from "./entries/command.ts";
import { findInstalled, type Installed } from "./installed.ts";
import { describeOptions } from "./option-values.ts";
import { siteBelow } from "./plan/subfolders.ts";
import { isFormat1 } from "./stamp.ts";

// Recipes that are installed and whole, yet would not run for an agent that is started here.

export interface RecipeProblem {
  installed: Installed[];
  problem: string;
  fix: string;
  /** For a pause, when it ends. */
  until?: number;
}

export function gapOf(
  workspace: Workspace,
  { site }: Pick<Installed, "site">,
): LoadProblem | undefined {
  return site.agent.entries.gap?.(workspace, site.scope);
}

/** The recipes in settings that the agent does not load from here, with no other copy that it does. */
export function notLoaded(
  workspace: Workspace,
  installed: Installed[],
  sources: Source[],
): RecipeProblem[] {
  return [...new Set(installed.map(({ site }) => site))].flatMap((site) => {
    const gap = gapOf(workspace, { site });
    if (!gap) return [];
    const there = { ...workspace, project: gap.project ?? workspace.project };
    const loadedSites = sitesOf(there, [site.agent]).filter(
      ({ scope }) => scope === gap.scope || scope === "user",
    );
    const loaded = findInstalled(there, loadedSites, sources).map(({ recipe }) => recipe.name);
    const off = installed.filter(
      (found) => found.site === site && !loaded.includes(found.recipe.name),
    );
    const hasCover =
      site.scope === "project" &&
      off.every(({ config }) => config) &&
      siteBelow(workspace, site.agent);
    const isCovered =
      hasCover &&
      sources.some(
        ({ file, handlers }) => file === hasCover.settings && handlers.some(coversSubfolders),
      );
    if (off.length === 0 || isCovered) return [];
    const problem = `${subject(off)} off for ${site.agent.title} started here: ${gap.why}`;
    if (hasCover)
      return { installed: off, problem, fix: "To cover subfolders, run: hookkit subfolders" };

    const folder = there.project === workspace.project ? "" : `-C ${shellWord(there.project)} `;
    const command = `hookkit ${folder}add ${namesOf(off).join(" ")} --scope ${gap.scope}`;
    const flags = optionFlags(off);
    const then = flags === undefined ? " this, then --set your options again" : "";
    return {
      installed: off,
      problem,
      fix: `To cover this folder, run${then}: ${command}${agentFlag(site.agent)}${flags ?? ""}`,
    };
  });
}

/** The recipes that HOOKKIT_OFF names, here or in the agent's settings. Format 1 does not know it. */
function switchedOff(
  workspace: Workspace,
  installed: Installed[],
  sources: Source[],
): RecipeProblem[] {
  return [...new Set(installed.map(({ site }) => site.agent))].flatMap((agent) => {
    const inSettings = settingsEnv(sources.filter((source) => source.agent === agent))[
      OFF_VARIABLE
    ];
    const value = inSettings ?? workspace.env[OFF_VARIABLE];
    const off = installed.filter(
      (found) =>
        found.site.agent === agent &&
        !isFormat1(found.script.version) &&
        switchesOff(value, found.recipe.name),
    );
    if (off.length === 0) return [];
    return {
      installed: off,
      problem: `${subject(off)} switched off for ${agent.title} by ${OFF_VARIABLE}=${value}`,
      fix: inSettings
        ? 'To undo that, take it out of "env" in the settings.'
        : "To undo that, unset it and start the agent again.",
    };
  });
}

/** The recipes that the user has paused here. A script of format 1 knows nothing of that, and runs on. */
export function paused(workspace: Workspace, installed: Installed[]): RecipeProblem[] {
  const ends = installed.map((found) =>
    isFormat1(found.script.version)
      ? undefined
      : pauseOf(workspace, found.recipe.name, workspace.project)?.until,
  );
  return [...new Set(ends)].flatMap((until) => {
    if (until === undefined) return [];
    const off = installed.filter((_, index) => ends[index] === until);
    return {
      installed: off,
      until,
      problem: `${subject(off)} paused for you until ${clock(until)}`,
      fix: "To end that early, run: hookkit resume",
    };
  });
}

export function absences(
  workspace: Workspace,
  installed: Installed[],
  sources: Source[],
): RecipeProblem[] {
  return [notLoaded, switchedOff, paused].flatMap((find) => find(workspace, installed, sources));
}

export function describeAbsence({ problem, fix }: RecipeProblem): string {
  return `${problem}. ${fix}`;
}

/** The `--set` flags that give each recipe its options again. Nothing if one line cannot do that. */
function optionFlags(installed: Installed[]): string | undefined {
  const options: JsonObject = Object.assign({}, ...installed.map(({ stored }) => stored));
  const keys = Object.keys(options);
  const takers = (key: string): Installed[] =>
    installed.filter(({ recipe }) => Object.hasOwn(recipe.options, key));
  const suitsAll = (key: string): boolean =>
    takers(key).length > 0 &&
    takers(key).every(({ stored }) => isDeepStrictEqual(stored[key], options[key]));
  if (!keys.every(suitsAll)) return undefined;
  return describeOptions(options)
    .map((pair) => ` --set ${shellWord(pair)}`)
    .join("");
}

function namesOf(installed: Installed[]): string[] {
  return [...new Set(installed.map(({ recipe }) => recipe.name))];
}

function subject(installed: Installed[]): string {
  const names = namesOf(installed);
  return `${names.join(", ")} ${names.length === 1 ? "is" : "are"}`;
}

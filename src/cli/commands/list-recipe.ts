import type { Agent } from "../../agents/agent.ts";
import { sitesOf } from "../../agents/sites.ts";
import type { JsonObject } from "../../base/json.ts";
import { clock } from "../../base/time.ts";
import { wantedEntries } from "../../install/entries/wanted.ts";
import type { Installed } from "../../install/installed.ts";
import { presetOf } from "../../install/installed.ts";
import { describeAbsence, type RecipeProblem } from "../../install/not-running.ts";
import { withDefaults } from "../../run/options.ts";
import type { Options } from "../../run/public.ts";
import type { ListedRule, Recipe } from "../../run/recipe.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { paint, print, printJson, safe, wrap } from "../output.ts";

export function absenceOf(found: Installed, off: RecipeProblem[]): RecipeProblem | undefined {
  return off.find(({ installed }) => installed.includes(found));
}

export function installationJson(
  workspace: Workspace,
  found: Installed,
  off: RecipeProblem[],
): JsonObject {
  const absence = absenceOf(found, off);
  const { site, script, state, stored } = found;
  return {
    agent: site.agent.name,
    scope: site.scope,
    settings: shown(workspace, site.settings),
    script: shown(workspace, script.path),
    state,
    version: script.version ?? null,
    options: stored,
    preset: presetOf(found) ?? null,
    origins: Object.fromEntries(
      Object.keys(stored).map((key) => [key, presetOf(found, key) ?? site.scope]),
    ),
    inactive: absence ? describeAbsence(absence) : null,
    pausedUntil: absence?.until ? new Date(absence.until).toISOString() : null,
  };
}

function stateText({ state }: Installed, absence: RecipeProblem | undefined): string {
  if (!absence) return state;
  if (!absence.until) return `${state}, but off here`;
  return `${state === "current" ? "" : `${state}, `}paused until ${clock(absence.until)}`;
}

export function installationLine(
  workspace: Workspace,
  found: Installed,
  off: RecipeProblem[],
): string {
  const { site } = found;
  const preset = presetOf(found);
  const state = stateText(found, absenceOf(found, off));
  const label = state === "current" ? state : paint.yellow(state);
  return `${site.scope.padEnd(8)} ${label}  ${paint.dim(safe(shown(workspace, site.settings) + (preset ? `, from the preset ${preset}` : "")))}`;
}

/** `list <recipe>`: its options, their values, and the entries that it writes. */
export async function showRecipe(
  workspace: Workspace,
  recipe: Recipe,
  agents: Agent[],
  installed: Installed[],
  off: RecipeProblem[],
  flags: Flags,
): Promise<void> {
  // Where it is not installed, the entries are those that `add` would write.
  const usual = sitesOf(workspace, agents, flags.scope).filter(
    ({ scope }) => flags.scope || scope === recipe.scope,
  );
  const places =
    installed.length > 0
      ? installed
      : usual.map((site) => ({ site, stored: {}, options: withDefaults(recipe.options) }));
  const entries = places.flatMap(({ site, stored }) =>
    wantedEntries(workspace, site, [{ recipe, stored }]).map(
      ({ commands, failsClosed, names, patterns, ...entry }) => ({
        recipe: recipe.name,
        agent: site.agent.name,
        scope: site.scope,
        settings: shown(workspace, site.settings),
        ...entry,
        ...commands,
        onFailure: failsClosed ? "block" : undefined,
      }),
    ),
  );
  const options = Object.entries(recipe.options).map(([name, spec]) => ({ name, ...spec }));
  const rules = recipe.rules && rulesInForce(recipe, places);
  if (flags.json) {
    const { name, summary, scope: defaultScope } = recipe;
    const installations = installed.map((found) => installationJson(workspace, found, off));
    printJson({ name, summary, defaultScope, installed: installations, options, rules, entries });
    return;
  }

  print(paint.bold(recipe.name), `  ${wrap(safe(`${recipe.summary}.`), 2)}`);
  print(...installed.map((found) => `  Installed: ${installationLine(workspace, found, off)}`));
  if (installed.length === 0) print(`  Not installed. Its usual scope is ${recipe.scope}.`);

  printOptions(recipe, installed);
  if (rules) printRules(rules);

  print("", paint.bold("Entries"));
  for (const { settings, event, matcher, command, timeout, onFailure } of entries) {
    const limits = `timeout ${timeout} s${onFailure ? ", blocks on failure" : ""}`;
    print(
      `  ${event} ${matcher ?? ""}`.trimEnd(),
      `    ${paint.cyan(safe(command))}`,
      `    ${paint.dim(safe(`${settings}, ${limits}`))}`,
    );
  }
}

function printOptions(recipe: Recipe, installed: Installed[]): void {
  print("", paint.bold("Options"));
  for (const [name, { summary, default: fallback }] of Object.entries(recipe.options)) {
    const set = installed.filter(({ stored }) => name in stored);
    const values = set.map(
      (found) =>
        `${JSON.stringify(found.stored[name])} in ${presetOf(found, name) ?? found.site.scope}`,
    );
    const value = [
      ...new Set(values),
      `${set.length > 0 ? "default " : ""}${JSON.stringify(fallback)}`,
    ].join(", ");
    print(
      `  ${safe(name).padEnd(Math.max(11, name.length + 1))}${wrap(safe(value), 13)}`,
      `${" ".repeat(13)}${paint.dim(wrap(safe(String(summary)), 13))}`,
    );
  }
}

/** Each install has options of its own, and a rule of any of them holds. */
function rulesInForce(recipe: Recipe, places: { options: Options }[]): ListedRule[] {
  const all = places.flatMap(({ options }) => recipe.rules?.(options) ?? []);
  return [...new Map(all.map((rule) => [JSON.stringify(rule), rule])).values()];
}

/** Rules that share a reason have it once, below them. */
function printRules(rules: ListedRule[]): void {
  rules.forEach(({ from, rule, reason }, at) => {
    const next = rules[at + 1];
    if (from !== rules[at - 1]?.from) print("", paint.bold(`Rules: ${from}`));
    print(`  ${wrap(safe(rule), 6)}`);
    const isShared = next?.from === from && next.reason === reason;
    if (reason && !isShared) print(`    ${paint.dim(wrap(safe(reason), 4))}`);
  });
}

import { isDeepStrictEqual } from "node:util";
import { sourceAt } from "../agents/sources.ts";
import { Refusal } from "../base/refusal.ts";
import { type Options, withDefaults } from "../run/options.ts";
import type { Recipe } from "../run/recipe.ts";
import { shown } from "../settings/workspace.ts";
import type { Draft } from "./containers.ts";
import { setDenyRules } from "./deny-rules.ts";
import { launcherFor, startsFront, wantedFor } from "./entries.ts";
import { textOf } from "./folder.ts";
import { handlersOf } from "./inspect.ts";
import type { OptionEdit } from "./option-edits.ts";
import { optionsChange } from "./options-file.ts";
import { isHookOf, type Overlap } from "./overlap.ts";
import type { Plan, Result } from "./plan.ts";
import { planOptions } from "./plan-options.ts";
import { codeChange, dropUnusedLib, planScript } from "./plan-scripts.ts";
import { reconcile, removeHandlers } from "./reconcile.ts";
import { inspectFile, inspectScript, isFormat1 } from "./scripts.ts";
import { conflictWarnings, openSite, settingsChange } from "./site-files.ts";
import { requireMergeable, type Snapshot } from "./snapshot.ts";
import { addSupport } from "./support-files.ts";
import { trustWarnings } from "./trust.ts";

export interface Request {
  recipe: Recipe;
  edits: OptionEdit[];
}

/** What one recipe adds to the plan. */
interface Step {
  draft: Draft;
  result: Result;
  writes: string[];
  /** Its script of format 1 is being replaced. */
  migrates: boolean;
  warnings: string[];
}

/** Plans `add` and `update` at one site: they differ only in which recipes they ask for. */
export function planAdd(
  snapshot: Snapshot,
  requests: Request[],
  force: boolean,
  replaces: Overlap[] = [],
): Plan {
  const { site, folder, shipped, optionsFile } = snapshot;
  let draft = openSite(snapshot);
  const steps: Step[] = [];
  for (const request of requests) {
    const step = planRecipe(snapshot, draft, request, force);
    steps.push(step);
    draft = step.draft;
  }
  for (const overlap of replaces) {
    requireMergeable(snapshot, ["hooks", overlap.event], "list");
    draft = removeHandlers(site, draft, (handler) => isHookOf(overlap, handler));
  }

  const sections = steps.map(({ result }) => [result.recipe.name, result.options]);
  const emptyFolders = [...new Set([...draft.undo.emptyFolders, ...snapshot.emptyFolders])];
  const record = optionsChange(site, optionsFile, {
    options: { ...optionsFile?.config.options, ...Object.fromEntries(sections) },
    undo: { ...draft.undo, emptyFolders },
  });
  const code = [...new Set(steps.flatMap(({ writes }) => writes))].map((name) =>
    codeChange(folder, name, textOf(shipped, name)),
  );
  const scripts = [...addSupport(snapshot), ...code];
  // The record comes first, so that `remove` can undo a run that was cut short. But a script of
  // format 1 denies every call when it meets a newer option.
  const migrates = steps.some((step) => step.migrates);
  return {
    files: [
      ...(migrates ? [...scripts, ...record] : [...record, ...scripts]),
      ...settingsChange(snapshot, draft),
      ...dropUnusedLib(snapshot, code, { keepFront: true, force }),
    ],
    prune: [],
    results: steps.map(({ result }) => result),
    warnings: [
      ...conflictWarnings(snapshot),
      ...new Set(steps.flatMap(({ warnings }) => warnings)),
      ...trustWarnings(snapshot, draft),
    ],
  };
}

function planRecipe(snapshot: Snapshot, start: Draft, request: Request, force: boolean): Step {
  const { workspace, site, settings, optionsFile } = snapshot;
  const { recipe, edits } = request;
  const handlers = handlersOf(site, sourceAt(site, settings), recipe);
  const isNew = handlers.length === 0;

  const { section, warnings } = planOptions(snapshot, recipe, edits);
  const before = withDefaults(recipe.options, optionsFile?.config.options[recipe.name]);
  const after = withDefaults(recipe.options, section);
  const old = inspectScript(snapshot, recipe.name, false);
  const launcher = launcherFor(workspace, site, after, force ? [] : handlers, old);
  const entries = planEntries(snapshot, start, recipe, [before, { ...after, launcher }], force);
  const withFront = handlersOf(site, sourceAt(site, entries.draft.document), recipe).some(
    ({ fields }) => startsFront(fields.command),
  );
  const script = planScript(snapshot, recipe.name, { isNew, withFront, force });
  if (script.isKept) requireKnownOptions(snapshot, request);

  const migrates = isFormat1(old) && !script.isKept;
  const changed =
    entries.draft.document !== start.document ||
    script.writes.length + addSupport(snapshot).length > 0 ||
    optionsFile?.conflict !== undefined ||
    !isDeepStrictEqual(before, after);
  const status = isNew ? "added" : changed ? "updated" : "unchanged";
  const note = migrates && recipe.upgradeNote ? [`${recipe.name}: ${recipe.upgradeNote}`] : [];
  return {
    draft: entries.draft,
    result: { recipe, site, status, options: section },
    writes: script.writes,
    migrates,
    warnings: [...warnings, ...script.warnings, ...entries.warnings, ...note],
  };
}

function planEntries(
  snapshot: Snapshot,
  start: Draft,
  recipe: Recipe,
  [before, after]: [Options, Options],
  force: boolean,
): { draft: Draft; warnings: string[] } {
  const { workspace, site } = snapshot;
  const wanted = wantedFor(workspace, site, recipe, after, before);
  for (const { event } of wanted.entries) requireMergeable(snapshot, ["hooks", event], "list");
  const { draft, tuned } = reconcile(workspace, site, recipe, start, wanted, force);

  const { denyList } = site.agent.entries;
  const rules = recipe.denyRules?.(after) ?? [];
  if (denyList && rules.length > 0) requireMergeable(snapshot, denyList, "list");
  const warning =
    `Left your changes to ${recipe.name}'s entry in ${shown(workspace, site.settings)} ` +
    `(${tuned.join(", ")}). --force resets it.`;
  return {
    draft: denyList ? setDenyRules(draft, denyList, recipe.name, rules) : draft,
    warnings: tuned.length > 0 ? [warning] : [],
  };
}

/** A script of format 1 that stays would fail on an option that came after it. */
function requireKnownOptions(snapshot: Snapshot, { recipe, edits }: Request): void {
  const script = inspectFile(snapshot, recipe.name);
  const text = textOf(snapshot.folder, recipe.name) ?? "";
  const unknown = edits.find(({ key, value }) => value !== undefined && !text.includes(`${key}:`));
  if (!unknown || !isFormat1(script)) return;
  throw new Refusal(
    `${shown(snapshot.workspace, script.path)} was edited, and is too old to know ${unknown.key}. ` +
      "--force overwrites it. Nothing was changed.",
  );
}

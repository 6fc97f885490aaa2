import { isDeepStrictEqual } from "node:util";
import type { Recipe } from "../../recipes/recipe.ts";
import { sourceAt } from "../agents/sources.ts";
import { isObject, type JsonObject } from "../base/json.ts";
import { Refusal } from "../base/refusal.ts";
import { member } from "../documents/tree.ts";
import { optionProblems, withDefaults } from "../runtime/options.ts";
import { shown } from "../settings/workspace.ts";
import { setDenyRules } from "./deny-rules.ts";
import { wantedFor } from "./entries.ts";
import { handlersOf, type Script } from "./inspect.ts";
import { VERSION } from "./package-files.ts";
import type { FileChange, Plan } from "./plan.ts";
import { reconcile } from "./reconcile.ts";
import { openSite, optionsChange, settingsChange, supportChange } from "./site-files.ts";
import { refuseOptions, requireMergeable, type Snapshot, supportFiles } from "./snapshot.ts";

export interface Request {
  recipe: Recipe;
  /** This version's script. */
  script: string;
  /** Options to change. `undefined` restores the default. */
  set: JsonObject;
}

/** Plans `add` and `update` at one site: they differ only in which recipes they ask for. */
export function planAdd(snapshot: Snapshot, requests: Request[], force: boolean): Plan {
  const { workspace, site } = snapshot;
  const plan: Plan = { files: [], prune: [], results: [], warnings: [] };
  const original = sourceAt(site, snapshot.settings);
  let { draft, options } = openSite(snapshot);
  const support = Object.entries(supportFiles(site))
    .filter(([name]) => !snapshot.support.has(name))
    .map(([name, text]) => supportChange(snapshot, name, text));

  for (const request of requests) {
    const { recipe } = request;
    const stored = mergeOptions(snapshot, request, options[recipe.name]);
    const before = withDefaults(recipe.options, options[recipe.name]);
    const after = withDefaults(recipe.options, stored);
    const wanted = wantedFor(workspace, site, recipe, after, before);
    for (const { event } of wanted.entries) requireMergeable(snapshot, ["hooks", event], "list");
    const { draft: merged, tuned } = reconcile(workspace, site, recipe, draft, wanted, force);
    const rules = recipe.denyRules?.(after) ?? [];
    const { denyList } = site.agent.entries;
    if (denyList && rules.length > 0) requireMergeable(snapshot, denyList, "list");
    const next = denyList ? setDenyRules(merged, denyList, recipe.name, rules) : merged;

    const isNew = handlersOf(site, original, recipe).length === 0;
    const script = planScript(snapshot, request, { isNew, force });
    plan.files.push(...script.files);
    plan.warnings.push(...script.warnings);
    if (tuned.length > 0) {
      plan.warnings.push(
        `Left your changes to ${recipe.name}'s entry in ${shown(workspace, site.settings)} ` +
          `(${tuned.join(", ")}). --force resets it.`,
      );
    }
    const changed =
      next.document !== draft.document ||
      script.files.length + support.length > 0 ||
      !isDeepStrictEqual(before, after);
    const status = isNew ? "added" : changed ? "updated" : "unchanged";
    plan.results.push({ recipe, site, status, options: stored });
    draft = next;
    options = { ...options, [recipe.name]: stored };
  }

  const emptyFolders = [...new Set([...draft.undo.emptyFolders, ...snapshot.emptyFolders])];
  // The record comes first, so that `remove` can undo a run that was cut short.
  plan.files = [
    ...optionsChange(snapshot, { options, undo: { ...draft.undo, emptyFolders } }),
    ...support,
    ...plan.files,
    ...settingsChange(snapshot, draft),
  ];
  return plan;
}

/** A recipe's section of hookkit.json with the new values in, and the defaults left out. */
function mergeOptions(
  snapshot: Snapshot,
  { recipe, set }: Request,
  stored: unknown = {},
): JsonObject {
  const merged = Object.entries({ ...(isObject(stored) ? stored : {}), ...set }).filter(
    ([key, value]) =>
      !(key in set) ||
      (value !== undefined && !isDeepStrictEqual(value, recipe.options[key]?.default)),
  );
  const section = Object.fromEntries(merged);
  const [wrong] = optionProblems(recipe.options, isObject(stored) ? section : stored);
  if (wrong) {
    const node = member(snapshot.optionsFile?.root, recipe.name, ...(wrong.key ? [wrong.key] : []));
    refuseOptions(snapshot, node?.start ?? 0, `for ${recipe.name}, ${wrong.problem}`);
  }
  const { agent } = snapshot.site;
  for (const [key, reason] of Object.entries(agent.entries.unsupportedOptions)) {
    if (section[key] !== true) continue;
    throw new Refusal(`${key}=true cannot work in ${agent.title}: ${reason}. Nothing was changed.`);
  }
  return section;
}

function planScript(
  { workspace, scripts }: Snapshot,
  { recipe, script: after }: Request,
  { isNew, force }: { isNew: boolean; force: boolean },
): { files: FileChange[]; warnings: string[] } {
  const { path, text: before, state, version } = scripts.get(recipe) as Script;
  const name = shown(workspace, path);
  if (state === "current") return { files: [], warnings: [] };
  if (state === "edited" && !force) {
    // An entry would switch on a script that nobody here has vouched for.
    if (isNew) {
      throw new Refusal(
        `${name} is there already, and is not as hookkit wrote it. --force overwrites it.`,
      );
    }
    return {
      files: [],
      warnings: [`Left ${name} as it is: it was edited. --force overwrites it.`],
    };
  }
  if (state === "newer" && !force) {
    const why = `it is from hookkit ${version}, and this is ${VERSION}`;
    return { files: [], warnings: [`Left ${name} as it is: ${why}. --force downgrades it.`] };
  }
  return { files: [{ path, role: "script", before, after, executable: true }], warnings: [] };
}

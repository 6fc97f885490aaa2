import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import type { Recipe } from "../../recipes/recipe.ts";
import { sourceAt } from "../agents/sources.ts";
import { plural } from "../base/text.ts";
import { describeHandler, type Source } from "../settings/source.ts";
import { shown } from "../settings/workspace.ts";
import { plainCommand } from "./command-line.ts";
import { readConfig } from "./config.ts";
import { setDenyRules } from "./deny-rules.ts";
import { handlersOf, optionsPath, type Script } from "./inspect.ts";
import type { FileChange, Plan } from "./plan.ts";
import { removeEntries } from "./reconcile.ts";
import { withLf } from "./script-header.ts";
import { openSite, optionsChange, settingsChange, supportChange } from "./site-files.ts";
import { ownsScript, requireMergeable, type Snapshot, supportFiles } from "./snapshot.ts";

export function planRemove(snapshot: Snapshot, recipes: Recipe[], force: boolean): Plan {
  const { workspace, site, scripts, optionsFile } = snapshot;
  const plan: Plan = { files: [], prune: [], results: [], warnings: [] };
  const original = sourceAt(site, snapshot.settings);
  const dropsOptions = force && optionsFile?.error !== undefined;
  let { draft, options } = openSite(
    dropsOptions ? { ...snapshot, optionsFile: undefined } : snapshot,
  );

  const ownsFolder = [...scripts.values()].some((script) => ownsScript(snapshot, script));
  const deleted = new Set<Script>();
  for (const recipe of recipes) {
    const handlers = handlersOf(site, original, recipe);
    for (const { event } of handlers) requireMergeable(snapshot, ["hooks", event], "list");
    for (const handler of handlers.filter((each) => !plainCommand(workspace, site, each))) {
      plan.warnings.push(
        `You had changed ${recipe.name}'s command on ${handler.event}. ` +
          `In case you need a part of it, it was: ${describeHandler(handler)}`,
      );
    }
    draft = removeEntries(site, recipe, draft);
    const { denyList } = site.agent.entries;
    if (denyList) draft = setDenyRules(draft, denyList, recipe.name, []);
    options = { ...options, [recipe.name]: undefined };

    const script = scripts.get(recipe) as Script;
    const isOwn = ownsScript(snapshot, script);
    if (script.state === "edited" && isOwn && !force) {
      const name = shown(workspace, script.path);
      plan.warnings.push(`Left ${name}: it was edited. Run this again with --force to delete it.`);
    } else if (script.state !== "script missing" && isOwn) deleted.add(script);
    if (handlers.length > 0 || deleted.has(script)) {
      plan.results.push({ recipe, site, status: "removed", options: {} });
    }
  }

  const remaining = sourceAt(site, draft.document);
  plan.files = settingsChange(snapshot, draft);
  plan.warnings.push(...trustLost(original, remaining, shown(workspace, site.settings)));
  if (!ownsFolder) return plan;

  const inUse = RECIPES.some((recipe) => handlersOf(site, remaining, recipe).length > 0);
  const scriptsLeft = [...scripts.values()].some(
    (script) => script.state !== "script missing" && !deleted.has(script),
  );
  const blankFile = draft.undo.blankFile && draft.document.root !== undefined;
  const undo = inUse
    ? { ...draft.undo, blankFile }
    : { ...readConfig({}).undo, emptyFolders: draft.undo.emptyFolders };
  plan.files.push(
    ...[...deleted].map(
      ({ path, text }): FileChange => ({ path, role: "script", before: text, after: undefined }),
    ),
  );
  if (inUse || scriptsLeft) {
    if (!dropsOptions) plan.files.push(...optionsChange(snapshot, { options, undo }));
    return plan;
  }

  for (const [name, text] of Object.entries(supportFiles(site))) {
    const isUnchanged = withLf(snapshot.support.get(name) ?? "") === text;
    if (isUnchanged) plan.files.push(supportChange(snapshot, name, undefined));
  }
  if (optionsFile) {
    plan.files.push({
      path: optionsPath(site),
      role: "options",
      before: optionsFile.text,
      after: undefined,
    });
  }
  const made = ["hooks", "."].filter((name) => !draft.undo.emptyFolders.includes(name));
  plan.prune = [site.folder, ...made.map((name) => join(site.base, name))];
  return plan;
}

/** Trust is keyed by position, so a hook that moves up in its event's list loses it. */
function trustLost(before: Source, after: Source, file: string): string[] {
  const { review } = before.agent;
  if (!review) return [];
  const key = (handler: Source["handlers"][number]): string =>
    JSON.stringify([review.keyOf(handler), handler.fields]);
  const stayed = new Set(before.handlers.map(key));
  const moved = after.handlers.filter((handler) => !stayed.has(key(handler)));
  if (moved.length === 0) return [];
  const names = moved.map((handler) => `${handler.event}: ${describeHandler(handler)}`);
  return [
    `${plural(moved.length, "later hook")} in ${file} moved up, and will not run until you ` +
      `trust ${moved.length === 1 ? "it" : "them"} again in ${review.place}: ${names.join("; ")}`,
  ];
}

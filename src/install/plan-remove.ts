import { join } from "node:path";
import { RECIPES } from "../../recipes/index.ts";
import { sourceAt } from "../agents/sources.ts";
import { KEEP_FOLDER } from "../run/keep-alive.ts";
import type { Recipe } from "../run/recipe.ts";
import { describeHandler } from "../settings/source.ts";
import { shown } from "../settings/workspace.ts";
import { plainCommand, scriptNamedBy } from "./command-line.ts";
import { readConfig } from "./config.ts";
import type { Draft } from "./containers.ts";
import { setDenyRules } from "./deny-rules.ts";
import { FRONT } from "./folder.ts";
import { handlersOf } from "./inspect.ts";
import { optionsChange } from "./options-file.ts";
import { joinPlans, type Plan } from "./plan.ts";
import { codeChange, dropUnusedLib } from "./plan-scripts.ts";
import { removeEntries } from "./reconcile.ts";
import { inspectScript, scriptsIn } from "./scripts.ts";
import { conflictWarnings, openSite, settingsChange } from "./site-files.ts";
import { ownsScript, requireMergeable, type Snapshot } from "./snapshot.ts";
import { removeSupport } from "./support-files.ts";
import { trustWarnings } from "./trust.ts";

export function planRemove(snapshot: Snapshot, recipes: Recipe[], force: boolean): Plan {
  const { site, optionsFile } = snapshot;
  const skipsOptions = force && optionsFile?.error !== undefined && !optionsFile.conflict;
  let draft = openSite(skipsOptions ? { ...snapshot, optionsFile: undefined } : snapshot);
  const { denyList } = site.agent.entries;
  const removals = joinPlans(recipes.map((recipe) => planRecipe(snapshot, recipe, force)));
  for (const recipe of recipes) {
    if (denyList) draft = setDenyRules(draft, denyList, recipe.name, []);
    draft = removeEntries(site, recipe, draft);
  }
  const entries = {
    files: settingsChange(snapshot, draft),
    warnings: trustWarnings(snapshot, draft),
  };
  const ownsFolder = !snapshot.borrowed && (!snapshot.linkedOut || scriptsIn(snapshot).length > 0);
  if (!ownsFolder) return joinPlans([entries, removals]);

  const isInUse = sourceAt(site, draft.document).handlers.some((each) => scriptNamedBy(site, each));
  const left = scriptsLeft(snapshot, removals);
  const keepsFolder = isInUse || left.length > 0;
  const lib = dropUnusedLib(snapshot, removals.files, { keepFront: keepsFolder, force });
  const prune = ["lib/vendor", "lib"].map((name) => join(site.folder, name));
  const rest = !keepsFolder
    ? clearFolder(snapshot, draft)
    : skipsOptions
      ? {}
      : forgetOptions(snapshot, recipes, draft, isInUse);
  return joinPlans([
    entries,
    removals,
    { files: lib, prune, warnings: unknownRecipes(snapshot, left) },
    rest,
  ]);
}

/** A recipe's script, and what the user should know before its entries go. */
function planRecipe(snapshot: Snapshot, recipe: Recipe, force: boolean): Plan {
  const { workspace, site, settings, folder } = snapshot;
  const handlers = handlersOf(site, sourceAt(site, settings), recipe);
  for (const { event } of handlers) requireMergeable(snapshot, ["hooks", event], "list");
  const warnings = handlers
    .filter((handler) => !plainCommand(workspace, site, handler))
    .map(
      (handler) =>
        `You had changed ${recipe.name}'s command on ${handler.event}. ` +
        `In case you need a part of it, it was: ${describeHandler(handler)}`,
    );

  const script = inspectScript(snapshot, recipe.name, folder.files.has(FRONT));
  const isOwn = script.exists && ownsScript(snapshot, script);
  const isSpared = isOwn && script.state === "edited" && !force;
  if (isSpared) {
    const name = shown(workspace, script.worst.path);
    warnings.push(`Left ${name}: it was edited. Run this again with --force to delete it.`);
  }
  const files = isOwn && !isSpared ? [codeChange(folder, recipe.name, undefined)] : [];
  const isRemoved = handlers.length + files.length > 0;
  const results = isRemoved ? [{ recipe, site, status: "removed", options: {} } as const] : [];
  return { files, prune: [], results, warnings };
}

function scriptsLeft(snapshot: Snapshot, { files }: Plan): string[] {
  const { folder } = snapshot;
  const known = RECIPES.map(({ name }) => name).filter((name) => folder.files.has(name));
  return [...new Set([...known, ...scriptsIn(snapshot)])].filter(
    (name) => !files.some(({ path }) => path === join(folder.path, name)),
  );
}

/** Says why the folder stays, when no recipe that `list` shows explains it. */
function unknownRecipes({ workspace, folder }: Snapshot, left: string[]): string[] {
  if (left.length === 0 || RECIPES.some(({ name }) => left.includes(name))) return [];
  const place = shown(workspace, folder.path);
  return [`Left ${left.join(", ")} in ${place}: this version of hookkit has no such recipe.`];
}

function forgetOptions(
  snapshot: Snapshot,
  recipes: Recipe[],
  { document, undo }: Draft,
  isInUse: boolean,
): Partial<Plan> {
  const { site, optionsFile } = snapshot;
  const options = { ...optionsFile?.config.options };
  for (const { name } of recipes) delete options[name];
  const left = isInUse
    ? { ...undo, blankFile: undo.blankFile && document.root !== undefined }
    : { ...readConfig({}).undo, emptyFolders: undo.emptyFolders };
  return {
    files: optionsChange(site, optionsFile, { options, undo: left }),
    warnings: conflictWarnings(snapshot),
  };
}

function clearFolder(snapshot: Snapshot, { undo }: Draft): Partial<Plan> {
  const { site, optionsFile } = snapshot;
  const files = removeSupport(snapshot);
  if (optionsFile) {
    const { path, text } = optionsFile;
    files.push({ path, role: "options", before: text, after: undefined });
  }
  const inner = [KEEP_FOLDER, "."].map((name) => join(site.folder, name));
  const made = ["hooks", "."].filter((name) => !undo.emptyFolders.includes(name));
  return { files, prune: [...inner, ...made.map((name) => join(site.base, name))] };
}

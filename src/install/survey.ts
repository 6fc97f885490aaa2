import { RECIPES } from "../../recipes/index.ts";
import type { Site } from "../agents/sites.ts";
import { sourceAt } from "../agents/sources.ts";
import { attempt } from "../base/errors.ts";
import { realDisk } from "../base/files.ts";
import { readExactly } from "../base/read-file.ts";
import { Refusal } from "../base/refusal.ts";
import { KEEP_FOLDER } from "../run/keep-alive.ts";
import type { Recipe } from "../run/recipe.ts";
import type { Workspace } from "../settings/workspace.ts";
import { handlersByScript } from "./inspect.ts";
import { inspectScript } from "./scripts.ts";
import { ownsScript, type Snapshot, takeSnapshot } from "./snapshot.ts";

/**
 * Snapshots of these sites. One that cannot be read stops the command only if hookkit may have
 * something there, or the user named its scope: a broken file elsewhere is no reason to refuse.
 */
export function survey(workspace: Workspace, sites: Site[], named: boolean): Snapshot[] {
  return sites.flatMap((site) => {
    try {
      return takeSnapshot(workspace, site);
    } catch (error) {
      const mentioned = attempt(() => readExactly(site.settings))?.includes("hookkit");
      const hasFiles = realDisk.list(site.folder).some(({ name }) => name !== KEEP_FOLDER);
      const matters = hasFiles || mentioned || (named && site === sites[0]);
      if (matters || !(error instanceof Refusal)) throw error;
      return [];
    }
  });
}

export function recipesWithEntries({ site, settings }: Snapshot): Recipe[] {
  const source = sourceAt(site, settings);
  const byScript = handlersByScript(site, source);
  return RECIPES.filter(({ name }) => byScript.has(name));
}

/** Those with entries, and those that have left a script behind. */
export function recipesPresent(snapshot: Snapshot): Recipe[] {
  const withEntries = recipesWithEntries(snapshot);
  return RECIPES.filter((recipe) => {
    const script = inspectScript(snapshot, recipe.name, false);
    const isLeft = script.exists && ownsScript(snapshot, script);
    return withEntries.includes(recipe) || isLeft;
  });
}

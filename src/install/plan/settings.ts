import { dirname, join } from "node:path";
import { FOLDERS } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import { folderOf, isEntry } from "../../agents/sites.ts";
import { sourceAt } from "../../agents/sources.ts";
import { hasConflict } from "../../base/conflict.ts";
import { Refusal } from "../../base/errors.ts";
import { kindOf } from "../../base/files.ts";
import { objectIn } from "../../base/json.ts";
import type { Config } from "../../run/config.ts";
import { agentsOf, readConfig, sectionFor } from "../../run/config.ts";
import { KEEP_FOLDER } from "../../run/keep-alive.ts";
import type { Recipe } from "../../run/recipe.ts";
import { joinSides } from "../../settings/documents/merge.ts";
import type { Handler, Scope } from "../../settings/source.ts";
import { describeHandler } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { entriesIn, plainAddress } from "../entries/command.ts";
import type { Undo } from "../entries/draft.ts";
import { readUndo, setDenyRules } from "../entries/draft.ts";
import { reconcile, removeHandlers, tuningOf, withoutHeader } from "../entries/reconcile.ts";
import type { SettingsFile } from "../entries/settings-file.ts";
import { openDraft, requireMergeable, settingsChange } from "../entries/settings-file.ts";
import type { Active } from "../entries/wanted.ts";
import { wantedEntries, wantedRules } from "../entries/wanted.ts";
import { ignoredByGit, ignoringRule } from "../git-ignore.ts";
import type { Migration } from "../migrate/migrate.ts";
import { oldTimeout } from "../migrate/migrate.ts";
import type { OldInstall } from "../migrate/old-install.ts";
import { oldScriptOf } from "../migrate/old-install.ts";
import { isHookOf } from "../overlap.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Order } from "./orders.ts";
import type { Plan } from "./plan.ts";
import { joinPlans } from "./plan.ts";

// The change to one settings file: its entries and its deny rules.

export interface Goal {
  config: Config;
  previous: Config;
  recipes: Recipe[];
  /** Whether it is unknown which entries a recipe needs. */
  isOpaque(name: string): boolean;
  migration: Migration;
  order: Order;
}

export function involvedSites(
  { sites, mentioning }: Snapshot,
  config: Config,
  { moved }: Migration,
  order: Order,
): Site[] {
  const inUse = Object.keys(config.recipes).flatMap((name) => agentsOf(config, name));
  return sites
    .filter((site) => inUse.includes(site.agent.name) || mentioning.includes(site))
    .filter(({ agent }) => moved.size > 0 || (order.agents?.includes(agent) ?? true));
}

/** The recipes that are on at a site. The local scope's options apply on top of the project's. */
function activeAt(
  workspace: Workspace,
  { agent, scope }: Site,
  config: Config,
  recipes: Recipe[],
): Active[] {
  const project = scope === "local" ? readConfig(folderOf(workspace, "project")).config : undefined;
  return recipes.flatMap((recipe) => {
    const stored = sectionFor(config, recipe.name, agent.name);
    return stored
      ? {
          recipe,
          stored: { ...(project && sectionFor(project, recipe.name, agent.name)), ...stored },
        }
      : [];
  });
}

export function planSettings(
  snapshot: Snapshot,
  site: Site,
  goal: Goal,
): { site: Site; undo: Undo; plan: Plan } {
  const { workspace } = snapshot;
  const { config, previous, recipes, migration, order } = goal;
  const { agent } = site;
  const file = snapshot.settingsOf(site);
  const old = migration.installs.find((install) => install.site === site);
  const active = activeAt(workspace, site, config, recipes);
  const entries = wantedEntries(workspace, site, active).map((entry) => ({
    ...entry,
    timeout: Math.max(entry.timeout, oldTimeout(migration, site, entry.event)),
  }));
  const replaces = order.replaces?.filter((overlap) => overlap.agent === agent.name) ?? [];
  const present = entriesIn(sourceAt(site, file.document), site);
  for (const { event } of [...entries, ...replaces, ...present])
    requireMergeable(workspace, file, ["hooks", event], "list");

  const recorded = objectIn(snapshot.record.undo, agent.name);
  const staying = old ? stayingOld(old, migration, order) : [];
  const isLeaving = (handler: Handler): boolean => {
    const script = oldScriptOf(site, handler);
    return script
      ? old !== undefined && !staying.includes(script)
      : replaces.some((overlap) => isHookOf(overlap, handler));
  };
  const onlyWidens = Object.keys(config.recipes).some(
    (name) => goal.isOpaque(name) && agentsOf(config, name).includes(agent.name),
  );
  let draft = openDraft(
    file,
    readUndo(old?.recipes.length ? joinSides(recorded, old.undo) : recorded),
  );
  draft = reconcile(site, draft, {
    entries,
    previous: wantedEntries(workspace, site, activeAt(workspace, site, previous, recipes)),
    onlyWidens,
    force: order.force,
  });
  draft = removeHandlers(site, draft, isLeaving);
  const { denyList } = agent.entries;
  if (denyList && !(onlyWidens && active.length === 0)) {
    const kept = Object.entries(draft.undo.denyRules).filter(
      ([owner]) => staying.includes(owner) || goal.isOpaque(owner),
    );
    if (active.length > 0) requireMergeable(workspace, file, denyList, "list");
    draft = setDenyRules(draft, denyList, {
      ...Object.fromEntries(kept),
      ...wantedRules(site.scope, active),
    });
  }
  draft = withoutHeader(site, draft);

  const after = sourceAt(site, draft.document);
  const isInUse = after.handlers.some(isEntry);
  const keep = join(site.base, KEEP_FOLDER, ".gitignore");
  const plan = joinPlans([
    {
      files:
        !isInUse && kindOf(keep)
          ? [{ path: keep, role: "support", before: "*\n", after: undefined }]
          : [],
      prune: [dirname(keep)],
    },
    settingsChange(workspace, file, draft),
    { warnings: entryWarnings(workspace, file, present, entriesIn(after, site)) },
  ]);
  return { site, undo: isInUse ? draft.undo : readUndo(), plan };
}

function entryWarnings(
  workspace: Workspace,
  { site, text }: SettingsFile,
  before: Handler[],
  after: Handler[],
): string[] {
  const file = shown(workspace, site.settings);
  const isGone = ({ fields }: Handler): boolean =>
    !after.some((other) => other.fields.command === fields.command);
  return [
    ...(hasConflict(text ?? "")
      ? [`${file} had a merge conflict in hookkit's entries. Check it, then git add it.`]
      : []),
    ...after.flatMap((handler) => {
      const tuned = tuningOf(site.agent, handler).join(", ");
      return tuned
        ? `Left your changes to hookkit's ${handler.event} entry in ${file} (${tuned}). --force resets it.`
        : [];
    }),
    ...before
      .filter((handler) => !plainAddress(site.agent, handler) && isGone(handler))
      .map(
        (handler) =>
          `You had changed hookkit's command on ${handler.event}. In case you need a part of it, it was: ${describeHandler(handler)}`,
      ),
  ];
}

export function stayingOld(
  { site, recipes }: OldInstall,
  { moved }: Migration,
  { dropsOld }: Order,
): string[] {
  return recipes
    .filter((old) => !moved.has(old) && !dropsOld?.(old.name, site.agent))
    .map(({ name }) => name);
}

/** Entries that are committed without their folder would block every call for the whole team. */
export function requireShareable(
  workspace: Workspace,
  scope: Scope,
  settings: { site: Site }[],
): void {
  const files = settings.map(({ site }) => site.settings);
  const rule = scope === "project" && ignoringRule(workspace, `${FOLDERS.project}/`);
  if (!rule || ignoredByGit(workspace, files).length === files.length) return;
  throw new Refusal(
    `git ignores ${FOLDERS.project}/ (${rule}), so teammates would get the entries without it. Nothing was changed. ` +
      `Ignore .agents/* and add !${FOLDERS.project}/ after that, or use --scope local.`,
  );
}

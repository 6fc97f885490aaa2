import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { AGENTS } from "../agents/index.ts";
import { sitesOf } from "../agents/sites.ts";
import { inScope, loadSources } from "../agents/sources.ts";
import { kindOf } from "../base/files.ts";
import { plainAddress, targetOf } from "../install/entries/command.ts";
import { findInstalled, type Installed } from "../install/installed.ts";
import { isPlainOldEntry } from "../install/migrate/old-install.ts";
import type { Recipe } from "../run/recipe.ts";
import { settingsEnv } from "../settings/invocation.ts";
import type { Handler, Host, Scope } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";
import type { Workspace } from "../settings/workspace.ts";
import { Library } from "./code/script.ts";
import { type RecipeEntry, readHook } from "./hook.ts";
import type { Subject } from "./rule.ts";

export interface DoctorOptions {
  agents: Agent[];
  scope: Scope | undefined;
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
}

/** hookkit's own entries. The rules for hand-written commands would misread them. */
function recipeEntries(
  workspace: Workspace,
  installed: Installed[],
  handlers: Handler[],
): Map<Handler, RecipeEntry> {
  const entries = new Map<Handler, RecipeEntry>();
  for (const handler of handlers) {
    const agent = AGENTS.find((each) => each === handler.source.agent);
    // An entry may belong to no install here: a later version's recipe, or the main checkout's folder.
    const target = agent && targetOf(workspace, agent, handler);
    if (target && kindOf(join(target, "run")))
      entries.set(handler, { isGuard: false, isPlain: true });
  }
  for (const { recipe, site, handlers, config } of installed) {
    for (const handler of handlers) {
      const isPlain = config
        ? plainAddress(site.agent, handler) !== undefined
        : isPlainOldEntry(handler);
      entries.set(handler, {
        isGuard: recipe.isGuard || entries.get(handler)?.isGuard === true,
        isPlain,
      });
    }
  }
  return entries;
}

export async function readSubject(
  workspace: Workspace,
  { agents, scope, required }: DoctorOptions,
): Promise<Subject> {
  const allSources = await loadSources(workspace, agents);
  const sources = allSources.filter((source) => inScope(source, scope));
  const sites = sitesOf(workspace, agents);
  const allInstalled = findInstalled(workspace, sites, allSources);
  const handlers = sources.flatMap((source) =>
    source.handlers.filter(({ event }) => eventOf(source.agent, event)),
  );
  const env = new Map<Host, Record<string, string>>(
    agents.map((agent) => [
      agent,
      settingsEnv(allSources.filter((source) => source.agent === agent)),
    ]),
  );
  const library = new Library();
  const recipes = recipeEntries(workspace, allInstalled, handlers);
  return {
    workspace,
    agents,
    sources,
    allSources,
    handlers,
    hooks: handlers.flatMap((handler) => {
      const settingsEnv = env.get(handler.source.agent) ?? {};
      return (
        readHook(handler, { workspace, library, settingsEnv, recipe: recipes.get(handler) }) ?? []
      );
    }),
    installed: allInstalled.filter(({ site }) => scope === undefined || site.scope === scope),
    allInstalled,
    required,
    covers: (wanted) => scope === undefined || scope === wanted,
  };
}

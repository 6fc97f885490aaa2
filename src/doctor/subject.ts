import type { Agent } from "../agents/agent.ts";
import { type Site, sitesOf } from "../agents/sites.ts";
import { inScope, loadSources } from "../agents/sources.ts";
import { kindOf } from "../base/files.ts";
import { plainCommand } from "../install/command-line.ts";
import { startsFront } from "../install/entries.ts";
import { findInstalled, type Installed } from "../install/inspect.ts";
import type { Recipe } from "../run/recipe.ts";
import { settingsEnv } from "../settings/invocation.ts";
import type { Handler, Host, Scope } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";
import type { Workspace } from "../settings/workspace.ts";
import { Library } from "./code/script.ts";
import { type RecipeEntry, readHook } from "./hook.ts";
import type { Subject } from "./rule.ts";

export interface Inquiry {
  agents: Agent[];
  scope: Scope | undefined;
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
}

function recipeEntries(workspace: Workspace, installed: Installed[]): Map<Handler, RecipeEntry> {
  const entries = installed.flatMap(({ recipe, site, handlers }) =>
    handlers.map((handler): [Handler, RecipeEntry] => {
      const isPlain = plainCommand(workspace, site, handler) !== undefined;
      return [handler, { isGuard: Boolean(recipe.guard), isPlain }];
    }),
  );
  return new Map(entries);
}

/**
 * hookkit's own commands that belong to no install here: those of a later version's recipes, and
 * those that load from the main checkout. The rules for hand-written commands would misread them.
 */
function otherPlainEntries(
  workspace: Workspace,
  sites: Site[],
  handlers: Handler[],
): Map<Handler, RecipeEntry> {
  const plain = handlers.filter((handler) => {
    const { agent, origin } = handler.source;
    const site = sites.find((each) => each.agent === agent && each.scope === origin);
    const command =
      site && startsFront(handler.fields.command) && plainCommand(workspace, site, handler);
    return command && kindOf(command.target) === "file";
  });
  return new Map(plain.map((handler) => [handler, { isGuard: false, isPlain: true }]));
}

export async function readSubject(
  workspace: Workspace,
  { agents, scope, required }: Inquiry,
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
  const recipes = new Map([
    ...otherPlainEntries(workspace, sites, handlers),
    ...recipeEntries(workspace, allInstalled),
  ]);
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

import type { Agent } from "../agents/agent.ts";
import { sitesOf } from "../agents/sites.ts";
import { inScope, loadSources } from "../agents/sources.ts";
import { findInstalled } from "../install/inspect.ts";
import type { Recipe } from "../runtime/recipe.ts";
import { settingsEnv } from "../settings/invocation.ts";
import type { Host, Scope } from "../settings/source.ts";
import { eventOf } from "../settings/vocabulary.ts";
import type { Workspace } from "../settings/workspace.ts";
import { readCommand } from "./commands.ts";
import type { Subject } from "./rule.ts";

export interface Request {
  agents: Agent[];
  scope: Scope | undefined;
  required: { recipes: Recipe[]; ofEveryAgent: boolean };
}

export async function readSubject(
  workspace: Workspace,
  { agents, scope, required }: Request,
): Promise<Subject> {
  const allSources = await loadSources(workspace, agents);
  const sources = allSources.filter((source) => inScope(source, scope));
  const allInstalled = findInstalled(workspace, sitesOf(workspace, agents), allSources);
  const handlers = sources.flatMap((source) =>
    source.handlers.filter(({ event }) => eventOf(source.agent, event)),
  );
  const env = new Map<Host, Record<string, string>>(
    agents.map((agent) => [
      agent,
      settingsEnv(allSources.filter((source) => source.agent === agent)),
    ]),
  );
  return {
    workspace,
    agents,
    sources,
    allSources,
    handlers,
    commands: handlers.flatMap(
      (handler) =>
        readCommand(workspace, handler, env.get(handler.source.agent) ?? {}, allInstalled) ?? [],
    ),
    installed: allInstalled.filter(({ site }) => scope === undefined || site.scope === scope),
    allInstalled,
    required,
    covers: (wanted) => scope === undefined || scope === wanted,
  };
}

import type { Agent, AgentName, Scope } from "../agents/agent.ts";
import { claudeSources } from "./claude-sources.ts";
import { codexSources } from "./codex-sources.ts";
import type { Source } from "./source.ts";
import type { Workspace } from "./workspace.ts";

const FINDERS: Record<AgentName, (workspace: Workspace) => Promise<Source[]>> = {
  claude: claudeSources,
  codex: codexSources,
};

/** Every file that gives these agents hooks here, read and checked. Nothing in them is run. */
export async function loadSources(workspace: Workspace, agents: Agent[]): Promise<Source[]> {
  return (await Promise.all(agents.map(({ name }) => FINDERS[name](workspace)))).flat();
}

export function inScope(source: Source, scope: Scope | undefined): boolean {
  return scope === undefined || scope === (source.scope ?? source.origin);
}

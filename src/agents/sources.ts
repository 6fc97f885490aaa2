import type { JsonDocument } from "../documents/json.ts";
import { jsonFile } from "../settings/files.ts";
import { jsonSource, type Loading, loadAll } from "../settings/load.ts";
import type { Scope, Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Agent } from "./agent.ts";
import { otherAgents } from "./index.ts";
import type { Site } from "./sites.ts";

function loadingFor(agent: Agent): Loading {
  return { agent, others: otherAgents(agent) };
}

/** Every file that gives these agents hooks here, read and checked. Nothing in them is run. */
export async function loadSources(workspace: Workspace, agents: Agent[]): Promise<Source[]> {
  const each = agents.map((agent) =>
    agent.sources(workspace, (files) => loadAll(loadingFor(agent), files)),
  );
  return (await Promise.all(each)).flat();
}

const sourcesRead = new WeakMap<JsonDocument, Source>();

/** A site's settings as the agent would read this document. A plan asks again after each step. */
export function sourceAt({ agent, scope, settings }: Site, document: JsonDocument): Source {
  const source =
    sourcesRead.get(document) ?? jsonSource(loadingFor(agent), jsonFile(scope, settings), document);
  sourcesRead.set(document, source);
  return source;
}

export function inScope(source: Source, scope: Scope | undefined): boolean {
  return scope === undefined || scope === (source.scope ?? source.origin);
}

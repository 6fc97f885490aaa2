import { dirname, join } from "node:path";
import { kindOf } from "../base/files.ts";
import type { JsonDocument } from "../settings/documents/json.ts";
import { filesUnder, jsonFile } from "../settings/files.ts";
import { jsonSource, type Loading, loadAll, settingsSource } from "../settings/load.ts";
import { droppingFault, type Scope, type Source } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Agent } from "./agent.ts";
import { AGENTS, otherAgents } from "./index.ts";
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

/** Other agents' files that these load too, as each reads them. */
export async function loadBorrowed(workspace: Workspace, agents: Agent[]): Promise<Source[]> {
  const each = agents.map(
    (agent) =>
      agent.guest?.sources(workspace, (files) =>
        loadAll(
          loadingFor(agent),
          files.map((file) => ({ ...file, borrowed: true })),
        ),
      ) ?? [],
  );
  return (await Promise.all(each)).flat();
}

/** The file or folder which shows that this project uses an agent, if there is one. */
export function signOf(
  { project, git, home }: Workspace,
  { signs }: Pick<Agent, "signs">,
): string | undefined {
  const roots = [project, git?.root ?? project].filter((root) => root !== home);
  const paths = signs.flatMap((sign) => roots.map((root) => join(root, sign)));
  return paths
    .flatMap((path) => (path.endsWith("*.json") ? filesUnder(dirname(path), ".json") : path))
    .find(kindOf);
}

/** The agents that run others' hooks, and that this project shows signs of. */
function guestsIn(workspace: Workspace): Agent[] {
  return AGENTS.filter((agent) => agent.guest && signOf(workspace, agent));
}

/**
 * Files with hooks that a second agent of this project loads, as that one reads them. `agents` are
 * those asked about, and `sources` their own files.
 */
export async function loadShared(
  workspace: Workspace,
  agents: Agent[],
  sources: Source[],
): Promise<Source[]> {
  const borrowed = await loadBorrowed(workspace, guestsIn(workspace));
  return borrowed.filter(({ agent, file, handlers }) => {
    const owners = sources.find((source) => source.file === file);
    const isAskedAbout = owners ? !droppingFault(owners) : agents.some((each) => each === agent);
    return handlers.length > 0 && isAskedAbout;
  });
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

/** A settings file, as the agent would read this text. */
export function readSettings(
  agent: Agent,
  file: string,
  text: string,
  origin: Scope = "project",
): Source {
  const format = file.endsWith(".toml") ? "toml" : "json";
  return settingsSource(loadingFor(agent), { origin, file, format }, text);
}

import { AGENTS } from "../agents/index.ts";
import { sitesOf } from "../agents/sites.ts";
import { loadSources } from "../agents/sources.ts";
import { findInstalled, type Installed } from "../install/inspect.ts";
import type { Workspace } from "../settings/workspace.ts";

/** The recipes that are installed here, in any scope and for any agent. */
export async function installedHere(workspace: Workspace): Promise<Installed[]> {
  const sources = await loadSources(workspace, AGENTS);
  return findInstalled(workspace, sitesOf(workspace, AGENTS), sources);
}

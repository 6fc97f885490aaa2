import { join } from "node:path";
import { Refusal } from "../base/refusal.ts";
import { isUsersFolder } from "../settings/files.ts";
import type { Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Agent } from "./agent.ts";

export const SCOPES: Scope[] = ["user", "project", "local"];

/** One agent's settings in one scope: a place where hookkit can install. */
export interface Site {
  agent: Agent;
  scope: Scope;
  /** The agent's folder, such as `.claude`. */
  base: string;
  settings: string;
  /** hookkit's own folder. */
  folder: string;
}

export function userBase({ env, home }: Workspace, agent: Agent): string {
  return agent.wire.userFolder({ env, home });
}

function obstacle(workspace: Workspace, agent: Agent, scope: Scope): string | undefined {
  if (!agent.files[scope]) {
    return `${agent.title} has no ${scope} scope. Use --scope project or --scope user.`;
  }
  if (scope === "user") return undefined;
  const base = join(workspace.project, agent.folder);
  return isUsersFolder(workspace, base, userBase(workspace, agent))
    ? `The ${scope} settings here are your user settings, which every project loads. ` +
        "Use --scope user, or run this in a project."
    : undefined;
}

export function siteOf(workspace: Workspace, agent: Agent, scope: Scope): Site {
  const reason = obstacle(workspace, agent, scope);
  if (reason) throw new Refusal(reason);
  return uncheckedSite(workspace, agent, scope);
}

function uncheckedSite(workspace: Workspace, agent: Agent, scope: Scope): Site {
  const base =
    scope === "user" ? userBase(workspace, agent) : join(workspace.project, agent.folder);
  const folder = join(base, "hooks", scope === "local" ? "hookkit-local" : "hookkit");
  return { agent, scope, base, settings: join(base, agent.files[scope] ?? ""), folder };
}

/** The sites that exist here. Refuses a scope that none of the agents can have. */
export function sitesOf(workspace: Workspace, agents: Agent[], only?: Scope): Site[] {
  const sites = agents.flatMap((agent) =>
    (only ? [only] : SCOPES)
      .filter((scope) => !obstacle(workspace, agent, scope))
      .map((scope) => uncheckedSite(workspace, agent, scope)),
  );
  const [agent] = agents;
  return sites.length === 0 && agent && only ? [siteOf(workspace, agent, only)] : sites;
}

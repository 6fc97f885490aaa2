import { join } from "node:path";
import { Refusal } from "../base/errors.ts";
import { realPath } from "../base/real-path.ts";
import type { User } from "../base/state-folder.ts";
import { isUsersFolder } from "../settings/files.ts";
import type { Handler, Scope } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import type { Agent } from "./agent.ts";
import { FOLDERS } from "./launch.ts";

export const SCOPES: Scope[] = ["user", "project", "local"];

/** One agent's settings in one scope: a place where hookkit can install. */
export interface Site {
  agent: Agent;
  scope: Scope;
  /** The agent's folder, such as `.claude`. */
  base: string;
  settings: string;
  /** hookkit's own folder, which all agents share. */
  folder: string;
}

export function folderOf(
  { project, home }: Pick<Workspace, "project" | "home">,
  scope: Scope,
): string {
  return join(scope === "user" ? home : project, FOLDERS[scope]);
}

export function userBase({ env, home }: User, agent: Agent): string {
  return agent.wire.userFolder({ env, home });
}

function obstacle(workspace: Workspace, agent: Agent, scope: Scope): string | undefined {
  if (!agent.files[scope]) {
    return `${agent.title} has no ${scope} scope. Use --scope project or --scope user.`;
  }
  if (scope === "user") return undefined;
  const base = join(workspace.project, agent.folder);
  const sharesFolder =
    realPath(folderOf(workspace, scope)) === realPath(folderOf(workspace, "user"));
  return sharesFolder || isUsersFolder(workspace, base, userBase(workspace, agent))
    ? `The ${scope} settings here are your user settings, which every project loads. ` +
        "Use --scope user, or run this in a project."
    : undefined;
}

export function siteOf(workspace: Workspace, agent: Agent, scope: Scope): Site {
  const reason = obstacle(workspace, agent, scope);
  if (reason) throw new Refusal(reason);
  return uncheckedSite(workspace, agent, scope);
}

export function uncheckedSite(
  workspace: Pick<Workspace, "project" | "home" | "env">,
  agent: Agent,
  scope: Scope,
): Site {
  const base =
    scope === "user" ? userBase(workspace, agent) : join(workspace.project, agent.folder);
  const folder = folderOf(workspace, scope);
  return { agent, scope, base, settings: join(base, agent.files[scope] ?? ""), folder };
}

/** Whether a handler starts the folder of a scope. That is what makes it hookkit's. */
export function isEntry({ fields }: Pick<Handler, "fields">): boolean {
  const line = [fields.command, fields.bash, fields.args].flat().join(" ");
  return /\.agents["'\\/]+hookkit(?:-local)?["'\\/]+(?:run|start)(?![\w./-])/.test(line);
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

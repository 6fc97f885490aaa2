import { join } from "node:path";
import { isSamePath, kindOf, realDisk } from "../../base/files.ts";
import { filesUnder, isUsersFolder, jsonFile } from "../../settings/files.ts";
import type { Load } from "../../settings/load.ts";
import type { Scope, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { enabledPlugins, namedAgents, ownPlugins, pluginFiles } from "./plugins.ts";
import { MANAGED_FOLDER } from "./watch.ts";
import { claudeWire } from "./wire.ts";

export const FILES = {
  user: "settings.json",
  project: "settings.json",
  local: "settings.local.json",
};

/** The folders that hold settings, skills and agents. */
function basesOf(workspace: Workspace): { scope: Scope; base: string }[] {
  const user = { scope: "user", base: claudeWire.userFolder(workspace) } as const;
  const own = { scope: "project", base: join(workspace.project, ".claude") } as const;
  return isUsersFolder(workspace, own.base, user.base) ? [user] : [user, own];
}

/** The settings files of each scope. Other agents read them too. */
export function settingsFiles(workspace: Workspace): SourceFile[] {
  return basesOf(workspace).flatMap(({ scope, base }) => [
    jsonFile(scope, join(base, FILES[scope])),
    ...(scope === "project" ? [jsonFile("local", join(base, FILES.local))] : []),
  ]);
}

/** In order, without hidden files and subfolders. */
function dropIns(folder: string): SourceFile[] {
  const names = realDisk.list(folder).map(({ name }) => name);
  return names
    .filter((name) => name.endsWith(".json") && !name.startsWith("."))
    .sort()
    .map((name) => jsonFile("managed", join(folder, name)));
}

export async function sources(workspace: Workspace, load: Load): Promise<Source[]> {
  const { project, git } = workspace;
  const managed = MANAGED_FOLDER;
  // The repository's local settings also load in its subfolders and worktrees.
  const checkout = git?.main ?? git?.root;

  const settings = await load([
    ...settingsFiles(workspace),
    ...(checkout && !isSamePath(checkout, workspace.home)
      ? [jsonFile("local", join(checkout, ".claude/settings.local.json"))]
      : []),
    jsonFile("managed", join(managed, "managed-settings.json")),
    ...dropIns(join(managed, "managed-settings.d")),
  ]);
  const plugins = [
    ...enabledPlugins(workspace, settings),
    ...(kindOf(join(project, ".claude-plugin")) ? ownPlugins(project) : []),
  ];
  const others = await load([
    ...plugins.flatMap((plugin) => [
      ...pluginFiles(plugin),
      ...frontmatterFiles(plugin.root, namedAgents(plugin)).map((file) => ({
        ...file,
        pluginRoot: plugin.root,
        scope: plugin.scope,
      })),
    ]),
    ...basesOf(workspace).flatMap(({ base, scope }) =>
      frontmatterFiles(base).map((file) => ({ ...file, scope })),
    ),
  ]);
  return [...settings, ...others];
}

function frontmatterFiles(base: string, otherAgents: string[] = []): SourceFile[] {
  const skills = realDisk
    .list(join(base, "skills"))
    .map(({ name }) => join(base, "skills", name, "SKILL.md"));
  const agents = new Set([...filesUnder(join(base, "agents"), ".md"), ...otherAgents]);
  const as =
    (origin: "skill" | "agent") =>
    (file: string): SourceFile => {
      const dormant =
        origin === "skill" ? "only once this skill is used" : "only inside this agent";
      return { origin, file, format: "frontmatter", dormant };
    };
  return [
    ...[...skills.sort(), ...filesUnder(join(base, "commands"), ".md")].map(as("skill")),
    ...[...agents].map(as("agent")),
  ];
}

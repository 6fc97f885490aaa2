import { join, resolve } from "node:path";
import { attempt } from "../../base/errors.ts";
import { isSamePath, kindOf, realDisk } from "../../base/files.ts";
import { isObject } from "../../base/json.ts";
import { readExactly } from "../../base/read-file.ts";
import { parseJson } from "../../documents/json.ts";
import { member, members, type Node } from "../../documents/tree.ts";
import { filesUnder, isUsersFolder, jsonFile } from "../../settings/files.ts";
import type { Load } from "../../settings/load.ts";
import type { Scope, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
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
    ...filesUnder(join(managed, "managed-settings.d"), ".json").map((file) =>
      jsonFile("managed", file),
    ),
  ]);
  const isPlugin = kindOf(join(project, ".claude-plugin"));
  const others = await load([
    ...enabledPlugins(workspace, settings).flatMap((root) => pluginFiles(root)),
    ...(isPlugin ? ownPlugins(project).flatMap((root) => pluginFiles(root, "project")) : []),
    ...basesOf(workspace).flatMap(({ base, scope }) =>
      frontmatterFiles(base).map((file) => ({ ...file, scope })),
    ),
  ]);
  return [...settings, ...others];
}

function frontmatterFiles(base: string): SourceFile[] {
  const skills = realDisk
    .list(join(base, "skills"))
    .map(({ name }) => join(base, "skills", name, "SKILL.md"));
  const as =
    (origin: "skill" | "agent") =>
    (file: string): SourceFile => {
      const dormant =
        origin === "skill" ? "only once this skill is used" : "only inside this agent";
      return { origin, file, format: "frontmatter", dormant };
    };
  return [
    ...[...skills.sort(), ...filesUnder(join(base, "commands"), ".md")].map(as("skill")),
    ...filesUnder(join(base, "agents"), ".md").map(as("agent")),
  ];
}

function jsonRoot(file: string): Node | undefined {
  return parseJson(attempt(() => readExactly(file)) ?? "").root;
}

function enabledPlugins(workspace: Workspace, settings: Source[]): string[] {
  // Later scopes override earlier ones.
  const enabled = new Map(
    settings.flatMap(({ root }) =>
      members(member(root, "enabledPlugins")).map(({ key, value }) => [key, value] as const),
    ),
  );
  if (enabled.size === 0) return [];
  const registry = jsonRoot(
    join(claudeWire.userFolder(workspace), "plugins/installed_plugins.json"),
  );
  return members(member(registry, "plugins"))
    .filter(({ key }) => enabled.get(key))
    .flatMap(({ value }) => {
      const installs = [value].flat().filter(isObject);
      const install =
        installs.find(({ projectPath }) => projectPath === workspace.project) ?? installs[0];
      return typeof install?.installPath === "string" ? install.installPath : [];
    });
}

/** The plugins that this repository publishes: itself, and those of its marketplace. */
function ownPlugins(project: string): string[] {
  const listed = member(jsonRoot(join(project, ".claude-plugin/marketplace.json")), "plugins");
  const folders = (listed?.children ?? []).map((plugin) => member(plugin, "source")?.value);
  const local = folders.filter((path) => typeof path === "string" && path.startsWith("./"));
  return [project, ...local.map((path) => resolve(project, String(path)))];
}

function pluginFiles(pluginRoot: string, scope?: Scope): SourceFile[] {
  const manifest = join(pluginRoot, ".claude-plugin/plugin.json");
  const named = [member(jsonRoot(manifest), "hooks")?.value].flat();
  const files = ["hooks/hooks.json", manifest, ...named.filter((path) => typeof path === "string")];
  const dormant = scope && "only where this plugin is enabled";
  return [
    ...files.map((file): SourceFile => {
      return { origin: "plugin", file: resolve(pluginRoot, file), format: "json", dormant };
    }),
    ...frontmatterFiles(pluginRoot),
  ].map((file) => ({ ...file, pluginRoot, scope }));
}

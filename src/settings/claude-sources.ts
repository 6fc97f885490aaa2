import { join, resolve } from "node:path";
import type { Scope } from "../agents/agent.ts";
import { claude as agent } from "../agents/claude/index.ts";
import { attempt } from "../base/errors.ts";
import { kindOf, realDisk } from "../base/files.ts";
import { isObject } from "../base/json.ts";
import { readExactly } from "../base/read-file.ts";
import { parseJson } from "../documents/json.ts";
import { member, members, type Node } from "../documents/tree.ts";
import { loadAll } from "./load.ts";
import { sitesOf, userBase } from "./sites.ts";
import type { Origin, Source, SourceFile } from "./source.ts";
import type { Workspace } from "./workspace.ts";

const MANAGED: Record<string, string> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const MAX_DEPTH = 4;

export async function claudeSources(workspace: Workspace): Promise<Source[]> {
  const { project, git } = workspace;
  const sites = sitesOf(workspace, [agent]);
  const json = (origin: Origin, file: string): SourceFile => ({
    agent,
    origin,
    file,
    format: "json",
  });
  const managed = MANAGED[process.platform] ?? "/etc/claude-code";
  // The repository's local settings also load in its subfolders and worktrees.
  const checkout = git?.main ?? git?.root;

  const settings = await loadAll([
    ...sites.map((site) => json(site.scope, site.settings)),
    ...(checkout && checkout !== workspace.home
      ? [json("local", join(checkout, ".claude/settings.local.json"))]
      : []),
    json("managed", join(managed, "managed-settings.json")),
    ...filesUnder(join(managed, "managed-settings.d"), ".json").map((file) =>
      json("managed", file),
    ),
  ]);
  const isPlugin = kindOf(join(project, ".claude-plugin"));
  const others = await loadAll([
    ...enabledPlugins(workspace, settings).flatMap((root) => pluginFiles(root)),
    ...(isPlugin ? ownPlugins(project).flatMap((root) => pluginFiles(root, "project")) : []),
    ...sites
      .filter(({ scope }) => scope !== "local")
      .flatMap(({ base, scope }) => frontmatterFiles(base).map((file) => ({ ...file, scope }))),
  ]);
  return [...settings, ...others];
}

function filesUnder(folder: string, ending: string, depth = 0): string[] {
  return realDisk
    .list(folder)
    .map(({ name }) => name)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (name.endsWith(ending)) return path;
      const enter = depth < MAX_DEPTH && name !== "node_modules" && kindOf(path) === "folder";
      return enter ? filesUnder(path, ending, depth + 1) : [];
    });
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
      return { agent, origin, file, format: "frontmatter", dormant };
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
  const registry = jsonRoot(join(userBase(workspace, agent), "plugins/installed_plugins.json"));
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
      return { agent, origin: "plugin", file: resolve(pluginRoot, file), format: "json", dormant };
    }),
    ...frontmatterFiles(pluginRoot),
  ].map((file) => ({ ...file, pluginRoot, scope }));
}

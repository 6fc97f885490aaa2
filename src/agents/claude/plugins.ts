import { join, resolve } from "node:path";
import { isObject } from "../../base/json.ts";
import { itemsOf, member, members, type Node } from "../../settings/documents/tree.ts";
import { filesNamedIn, jsonFile, jsonRoot } from "../../settings/files.ts";
import type { Scope, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { claudeWire } from "./wire.ts";

export interface Plugin {
  root: string;
  /** The plugin's entry in a marketplace, which can hold hooks too. */
  listing?: { file: string; entry: Node | undefined } | undefined;
  /** For one that this repository publishes. */
  scope?: Scope;
}

const MANIFEST = ".claude-plugin/plugin.json";
const MARKETPLACE = ".claude-plugin/marketplace.json";

export function entryNamed(
  marketplace: Node | undefined,
  name: string | undefined,
): Node | undefined {
  return itemsOf(member(marketplace, "plugins")).find(
    (entry) => member(entry, "name")?.value === name,
  );
}

export function enabledPlugins(workspace: Workspace, settings: Source[]): Plugin[] {
  // Later scopes override earlier ones.
  const enabled = new Map(
    settings.flatMap(({ root }) =>
      members(member(root, "enabledPlugins")).map(({ key, value }) => [key, value] as const),
    ),
  );
  if (enabled.size === 0) return [];
  const folder = join(claudeWire.userFolder(workspace), "plugins");
  const marketplaces = jsonRoot(join(folder, "known_marketplaces.json"));
  return members(member(jsonRoot(join(folder, "installed_plugins.json")), "plugins"))
    .filter(({ key }) => enabled.get(key))
    .flatMap(({ key, value }) => {
      const installs = [value].flat().filter(isObject);
      const install =
        installs.find(({ projectPath }) => projectPath === workspace.project) ?? installs[0];
      if (typeof install?.installPath !== "string") return [];
      const [name = "", marketplace = ""] = key.split("@");
      const location = member(marketplaces, marketplace, "installLocation")?.value;
      const file = typeof location === "string" ? join(location, MARKETPLACE) : undefined;
      const listing =
        file === undefined ? undefined : { file, entry: entryNamed(jsonRoot(file), name) };
      return { root: install.installPath, listing };
    });
}

/** The plugins that this repository publishes: itself, and those of its marketplace. */
export function ownPlugins(project: string): Plugin[] {
  const file = join(project, MARKETPLACE);
  const marketplace = jsonRoot(file);
  const listed = itemsOf(member(marketplace, "plugins")).flatMap((entry) => {
    const source = member(entry, "source")?.value;
    const isLocal = typeof source === "string" && source.startsWith("./");
    return isLocal ? { root: resolve(project, source), listing: { file, entry } } : [];
  });
  return [{ root: project }, ...listed].map((plugin) => ({ ...plugin, scope: "project" }));
}

/** The agents that a plugin's manifest names, which may be outside its `agents` folder. */
export function namedAgents({ root }: Plugin): string[] {
  const named = filesNamedIn(member(jsonRoot(join(root, MANIFEST)), "agents"));
  return named.filter((file) => file.endsWith(".md")).map((file) => resolve(root, file));
}

/** The JSON files that hold a plugin's hooks. */
export function pluginFiles({ root, listing, scope }: Plugin): SourceFile[] {
  const manifest = join(root, MANIFEST);
  const inListing = member(listing?.entry, "hooks");
  const named = [member(jsonRoot(manifest), "hooks"), inListing].flatMap(filesNamedIn);
  const dormant = scope && "only where this plugin is enabled";
  return [
    ...["hooks/hooks.json", manifest, ...named].map((file) =>
      jsonFile("plugin", resolve(root, file)),
    ),
    ...(listing && inListing
      ? [
          {
            ...jsonFile("plugin", listing.file),
            entry: String(member(listing.entry, "name")?.value),
          },
        ]
      : []),
  ].map((file) => ({ ...file, dormant, pluginRoot: root, scope }));
}

import { join, resolve } from "node:path";
import { kindOf, realDisk } from "../base/files.ts";
import { member } from "../settings/documents/tree.ts";
import { filesNamedIn, jsonFile, jsonRoot } from "../settings/files.ts";
import type { SourceFile } from "../settings/source.ts";

/** The hook files of a plugin whose manifest is in this folder of it, such as `.codex-plugin`. */
export function pluginHookFiles(pluginRoot: string, folder: string): SourceFile[] {
  const manifest = join(pluginRoot, folder, "plugin.json");
  const hooks = member(jsonRoot(manifest), "hooks");
  const files = hooks ? [manifest, ...filesNamedIn(hooks)] : ["hooks/hooks.json"];
  return files.map((file) => ({ ...jsonFile("plugin", resolve(pluginRoot, file)), pluginRoot }));
}

/** The hook files of the plugins that a repository publishes: at its root, beside that, or in `plugins/`. */
export function publishedHookFiles(project: string, folder: string): SourceFile[] {
  const inside = (parent: string): string[] =>
    realDisk
      .list(parent)
      .filter(({ name, isFolder }) => isFolder && !name.startsWith("."))
      .map(({ name }) => join(parent, name));
  const roots = [
    project,
    ...(kindOf(join(project, folder)) ? inside(project) : []),
    ...inside(join(project, "plugins")),
  ];
  // With both manifests, the usual file is Claude Code's, and is checked as that.
  const isClaudes = ({ file, pluginRoot = "" }: SourceFile): boolean =>
    file === join(pluginRoot, "hooks/hooks.json") &&
    kindOf(join(pluginRoot, ".claude-plugin")) !== undefined;
  return roots
    .filter((root) => kindOf(join(root, folder, "plugin.json")))
    .flatMap((root) => pluginHookFiles(root, folder))
    .filter((file) => !isClaudes(file))
    .map((file) => ({ ...file, scope: "project", dormant: "only where this plugin is enabled" }));
}

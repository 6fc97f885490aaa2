import { join, relative } from "node:path";
import { isInside, kindOf, realDisk, upward } from "../../base/files.ts";
import { member, members } from "../../settings/documents/tree.ts";
import type { Load } from "../../settings/load.ts";
import type { Origin, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { pluginHookFiles, publishedHookFiles } from "../plugins.ts";
import { codexWire } from "./wire.ts";

const SYSTEM = process.platform === "win32" ? "C:\\ProgramData\\OpenAI\\Codex" : "/etc/codex";

const MANIFEST_FOLDER = ".codex-plugin";

/** Text that sorts 1.10 after 1.9. `localeCompare` would take a fifth of the time of `hookkit list`. */
function inOrder(version: string): string {
  return version.replace(/\d+/g, (number) => number.padStart(12, "0"));
}

/** The hooks of each plugin that these settings enable, from the last version in Codex's cache. */
function pluginFiles(userFolder: string, settings: Source[]): SourceFile[] {
  const plugins = settings.flatMap(({ root }) => members(member(root, "plugins")));
  const enabled = new Map(
    plugins.map((plugin) => [plugin.key, member(plugin, "enabled")?.value !== false]),
  );
  return [...enabled].flatMap(([id, isEnabled]) => {
    const [name = "", marketplace = ""] = id.split("@");
    const cache = join(userFolder, "plugins/cache", marketplace, name);
    const versions = realDisk.list(cache).map((entry) => entry.name);
    const version = versions.sort((a, b) => (inOrder(a) < inOrder(b) ? -1 : 1)).at(-1);
    return isEnabled && version ? pluginHookFiles(join(cache, version), MANIFEST_FOLDER) : [];
  });
}

export async function sources(workspace: Workspace, load: Load): Promise<Source[]> {
  const { project, git } = workspace;
  const filesIn = (origin: Origin, base: string, dormant?: string): SourceFile[] => [
    { origin, file: join(base, "hooks.json"), format: "json", dormant },
    { origin, file: join(base, "config.toml"), format: "toml", dormant },
  ];
  // Every .codex from the repository's root down to the project loads.
  const bases = upward(project)
    .filter((folder) => isInside(folder, git?.root ?? project))
    .map((folder) => join(folder, ".codex"))
    .filter(kindOf)
    .reverse();
  const inProject = bases.flatMap((base) => {
    if (!git?.main) return filesIn("project", base);
    return [
      ...filesIn("project", join(git.main, relative(git.root, base))),
      ...filesIn("project", base, "not in a linked worktree, which uses the main checkout's"),
    ];
  });
  const userFolder = codexWire.userFolder(workspace);
  const settings = await load([
    ...filesIn("user", userFolder),
    ...inProject,
    ...filesIn("managed", SYSTEM),
    ...["managed_config.toml", "requirements.toml"].map(
      (name): SourceFile => ({ origin: "managed", file: join(SYSTEM, name), format: "toml" }),
    ),
  ]);
  return [
    ...settings,
    ...(await load([
      ...pluginFiles(userFolder, settings),
      ...publishedHookFiles(project, MANIFEST_FOLDER),
    ])),
  ];
}

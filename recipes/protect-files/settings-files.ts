import { join } from "node:path";
import type { Context, SettingsWatch } from "../../src/api.ts";
import { findGitTree, pathBelow, resolvePath, UNKNOWN, upward } from "../../src/base/index.ts";

/** Gives the watch of the agent that loads a resolved path as settings, whether or not it exists. */
export type WatchFinder = (path: string) => SettingsWatch | undefined;

interface SettingsFile {
  settings: SettingsWatch;
  /** A folder whose JSON files all load. */
  isFolder: boolean;
  /** As it is named, and where a link there leads. In lower case. */
  paths: string[];
}

export function watchFinder(context: Context, cwd: string, root: string): WatchFinder {
  let files: SettingsFile[] | undefined;
  return (path) => {
    const lower = path.toLowerCase();
    if (!/\.(?:jsonc?|toml)$/.test(lower)) return undefined;
    files ??= settingsFiles(context, cwd, root);
    const isIt = ({ isFolder, paths }: SettingsFile): boolean =>
      paths.some((known) => (isFolder ? pathBelow(known, lower) : mayBe(lower, known)));
    return files.find(isIt)?.settings;
  };
}

/** `$ROOT/.agent/settings.json` counts. In `$DIR/settings.json`, the name alone says too little. */
function mayBe(path: string, known: string): boolean {
  if (!path.includes(UNKNOWN)) return path === known;
  const end = path.slice(path.lastIndexOf(UNKNOWN) + 1);
  return /^\/.+\//.test(end) && known.endsWith(end);
}

function settingsFiles(context: Context, cwd: string, root: string): SettingsFile[] {
  const { wire, wires, lookup } = context;
  // Agents also load what is in the folder where they start, above it, and in a worktree's main checkout.
  const starts = [root, wire.startFolder({ ...context, cwd }), findGitTree(root)?.main];
  const folders = new Set(starts.flatMap((start) => (start ? upward(start) : [])));
  return wires.flatMap(({ settings, userFolder }) => {
    const inProjects = [...folders].flatMap((folder) =>
      settings.inProject.map((file) => join(folder, file)),
    );
    return [...inProjects, ...settings.elsewhere(userFolder(context))].map((file) => ({
      settings,
      isFolder: /[\\/]$/.test(file),
      paths: [false, true].map((follow) => resolvePath(file, follow, lookup).toLowerCase()),
    }));
  });
}

import { join } from "node:path";
import {
  type Context,
  findGitTree,
  pathBelow,
  resolvePath,
  type SettingsWatch,
  upward,
} from "../../src/runtime/index.ts";

/** Gives the watch of the agent that loads a resolved path as settings, whether or not it exists. */
export type WatchFinder = (path: string) => SettingsWatch | undefined;

export function watchFinder(context: Context, cwd: string, root: string): WatchFinder {
  const { wire, wires, lookup } = context;
  // Agents also load what is in the folder where they start, above it, and in a worktree's main checkout.
  const starts = [root, wire.startFolder({ ...context, cwd }), findGitTree(root)?.main];
  const folders = new Set(starts.flatMap((start) => (start ? upward(start) : [])));
  const files = wires.flatMap(({ settings, userFolder }) => {
    const inProjects = [...folders].flatMap((folder) =>
      settings.inProject.map((file) => join(folder, file)),
    );
    return [...inProjects, ...settings.elsewhere(userFolder(context))].map((file) => ({
      settings,
      isFolder: /[\\/]$/.test(file),
      paths: [false, true].map((follow) => resolvePath(file, follow, lookup).toLowerCase()),
    }));
  });
  return (path) => {
    const lower = path.toLowerCase();
    const covers = (isFolder: boolean, known: string): boolean =>
      isFolder ? lower.endsWith(".json") && pathBelow(known, lower) !== undefined : lower === known;
    return files.find(({ isFolder, paths }) => paths.some((known) => covers(isFolder, known)))
      ?.settings;
  };
}

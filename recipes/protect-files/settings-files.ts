import { join } from "node:path";
import type { Agent, Context } from "../../src/api.ts";
import { AGENTS } from "../../src/api.ts";
import { findGitTree, pathBelow, resolvePath, UNKNOWN, upward } from "../../src/base/index.ts";

interface SettingsFile {
  agent: Agent;
  /** A folder whose JSON files all load. */
  isFolder: boolean;
  /** As it is named, and where a link there leads. In lower case. */
  paths: string[];
}

/** Gives the agent that loads a resolved path as settings, whether or not the file exists. */
export function settingsFinder(
  context: Context,
  cwd: string,
  root: string,
): (path: string) => Agent | undefined {
  let files: SettingsFile[] | undefined;
  return (path) => {
    const lower = path.toLowerCase();
    if (!/\.(?:jsonc?|toml)$/.test(lower)) return undefined;
    files ??= settingsFiles(context, cwd, root);
    const isIt = ({ isFolder, paths }: SettingsFile): boolean =>
      paths.some((known) => (isFolder ? pathBelow(known, lower) : mayBe(lower, known)));
    return files.find(isIt)?.agent;
  };
}

/** `$ROOT/.agent/settings.json` counts. In `$DIR/settings.json`, the name alone says too little. */
function mayBe(path: string, known: string): boolean {
  if (!path.includes(UNKNOWN)) return path === known;
  const end = path.slice(path.lastIndexOf(UNKNOWN) + 1);
  return /^\/.+\//.test(end) && known.endsWith(end);
}

function settingsFiles(context: Context, cwd: string, root: string): SettingsFile[] {
  const { wire, lookup } = context;
  // Agents also load what is in the folder where they start, above it, and in a worktree's main checkout.
  const starts = [root, wire.startFolder({ ...context, cwd }), findGitTree(root)?.main];
  const folders = new Set(starts.flatMap((start) => (start ? upward(start) : [])));
  return AGENTS.flatMap((agent) => {
    const inProjects = [...folders].flatMap((folder) =>
      agent.watch.inProject.map((file) => join(folder, file)),
    );
    return [...inProjects, ...agent.watch.elsewhere(agent.wire.userFolder(context))].map(
      (file) => ({
        agent,
        isFolder: /[\\/]$/.test(file),
        paths: [false, true].map((follow) => resolvePath(file, follow, lookup).toLowerCase()),
      }),
    );
  });
}

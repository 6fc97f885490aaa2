import type { GitTree } from "../base/git-tree.ts";

// The command lines that start installed scripts. Each agent builds its own from these parts.

/** `sh` starts lib/front, which starts Node only when it must. `node` starts the script. */
export const LAUNCHERS = ["sh", "node"] as const;
export type Launcher = (typeof LAUNCHERS)[number];

/** Where a path in a command starts. One from `disk` is written as it is. */
export const ANCHORS = ["home", "repository", "project", "disk"] as const;
export type Anchor = (typeof ANCHORS)[number];

/** A path, with forward slashes, in a form that holds on a teammate's machine too. */
export interface Address {
  anchor: Anchor;
  path: string;
}

/** Where hookkit was started. */
export interface StartFolders {
  cwd: string;
  project: string;
  home: string;
  git: GitTree | undefined;
}

/** One recipe's script, to be started on one event. */
export interface RecipeStart {
  folder: Address;
  recipe: string;
  event: string;
  launcher: Launcher;
}

/** A handler's `command`, and its command for another system if the agent has a key for that. */
export type Commands = { command: string } & Record<string, string>;

export interface Launch {
  /** Where paths in a project's shared settings start. */
  anchor(places: StartFolders): "project" | "repository";
  /** A path as one word of a command. */
  word(address: Address): string;
  /** hookkit knows its own commands by writing them again, so these depend on nothing else. */
  commands(start: RecipeStart): Commands;
}

/** What stands before a path in a command. An agent adds its own way to name the project. */
export const PREFIXES: Record<Anchor, string> = {
  home: "$HOME/",
  repository: "$(git rev-parse --show-toplevel)/",
  project: "",
  disk: "",
};

export const CANNOT_START = "hookkit cannot start. Run: hookkit update";

/** A path under an address, in double quotes. */
export function quotedPath(
  prefixes: Record<Anchor, string>,
  { anchor, path }: Address,
  ...names: string[]
): string {
  const escaped = [path, ...names].join("/").replace(/["$`\\]/g, "\\$&");
  return `"${prefixes[anchor]}${escaped}"`;
}

/**
 * Hands the process over to lib/front, which never returns. `fallback` runs if the file is missing
 * or broken: with `sh lib/front`, dash would then exit 2, and that blocks every prompt and stop.
 */
export function execFront(
  front: string,
  args: string,
  fallback = `echo "${CANNOT_START}" >&2; exit 1`,
): string {
  return `exec sh -c 'command . "$0"; ${fallback}' ${front} ${args}`;
}

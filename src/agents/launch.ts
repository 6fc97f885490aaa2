import type { GitTree } from "../base/git-tree.ts";
import { singleQuoted } from "../base/text.ts";
import type { Scope } from "../settings/source.ts";

// The command lines that start hookkit's folder. Each agent builds its own from these parts.

/** hookkit's folder in each scope, from the project or from the home folder. */
export const FOLDERS: Record<Scope, string> = {
  user: ".agents/hookkit",
  project: ".agents/hookkit",
  local: ".agents/hookkit-local",
};

/** Where a path in a command starts. One from `disk` is written as it is. */
export type Anchor = "home" | "repository" | "project" | "disk";

/** A path, with forward slashes, in a form that holds on a teammate's machine too. */
export interface Address {
  anchor: Anchor;
  path: string;
  /** The same place from the repository's root, for a worktree that must use the main checkout's. */
  inRepository?: string | undefined;
}

/** Where hookkit was started. */
export interface StartFolders {
  cwd: string;
  project: string;
  home: string;
  git: GitTree | undefined;
}

/** The argument of an entry that covers sessions which start below the project's root. */
export const BELOW_ROOT = "below";

/** A handler's `command`, and its command for another system if the agent has a key for that. */
export type Commands = { command: string } & Record<string, string>;

export interface Launch {
  /** Where paths in a project's shared settings start. */
  anchor(places: StartFolders): "project" | "repository";
  /** A path as one word of a command. */
  word(address: Address): string;
  /** hookkit knows its own commands by writing them again, so these depend on nothing else. */
  commands(folder: Address): Commands;
  /** For an agent whose local settings load in subfolders, where the project's do not. */
  commandsBelow?(folder: Address): Commands;
}

/** What stands before a path in a command. An agent adds its own way to name the project. */
export const PREFIXES: Record<Anchor, string> = {
  home: "$HOME/",
  repository: "$(git rev-parse --show-toplevel)/",
  project: "",
  disk: "",
};

export const FOLDER_IS_GONE =
  "hookkit or this project is gone. Run hookkit update, or start a new session.";

/** A path under an address, in double quotes. */
export function quotedPath(
  prefixes: Record<Anchor, string>,
  { anchor, path }: Address,
  ...names: string[]
): string {
  const escaped = [path, ...names].join("/").replace(/["$`\\]/g, "\\$&");
  return `"${prefixes[anchor]}${escaped}"`;
}

/** How an agent's entry goes about starting `run`. */
interface Start {
  /** Not needed for the default agent. */
  agent?: string;
  prefixes?: Record<Anchor, string>;
  /** sh that comes first, and finds the project. */
  first?: string;
  /** sh that runs if the folder is gone. */
  otherwise: string;
}

/**
 * Hands the process over to the folder's `run`, which never returns. It is not `sh run`, since
 * dash exits 2 for a missing file, and that blocks every prompt and stop.
 */
export function execRun(folder: Address, start: Start): string {
  const { agent, prefixes = PREFIXES, first = "", otherwise } = start;
  const { anchor, inRepository } = folder;
  const isSame = inRepository === folder.path && prefixes[anchor] === "";
  const inMain = isSame ? "$r" : `${inRepository?.replace(/["$`\\]/g, "\\$&")}/run`;
  const main =
    inRepository && `[ -f "$r" ] || r="$(git rev-parse --git-common-dir)/../${inMain}"; `;
  const script = `${first}r=${quotedPath(prefixes, folder, "run")}; ${main || ""}[ -f "$r" ] && command . "$r"; ${otherwise}`;
  // A full path may hold a quote, which sh and PowerShell escape differently within single quotes.
  const words =
    anchor === "disk"
      ? `'[ -f "$0" ] && command . "$0"; ${otherwise}' ${quotedPath(prefixes, folder, "run")}`
      : `${singleQuoted(script)}${agent ? " sh" : ""}`;
  return `exec sh -c ${words}${agent ? ` ${agent}` : ""}`;
}

/** sh that prints one field of JSON, and so exits 0. */
export function echoJson(field: string, text: string): string {
  return `echo "{\\"${field}\\":\\"${text}\\"}"`;
}

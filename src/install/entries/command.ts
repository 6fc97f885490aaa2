import { relative, resolve } from "node:path";
import type { Agent } from "../../agents/agent.ts";
import type { Address, Anchor, Commands } from "../../agents/launch.ts";
import { BELOW_ROOT } from "../../agents/launch.ts";
import type { Site } from "../../agents/sites.ts";
import { isEntry } from "../../agents/sites.ts";
import { isInside } from "../../base/files.ts";
import { forwardSlashes, isAbsolute } from "../../base/paths.ts";
import type { Handler, Source } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";

// From hookkit's folder to the command that names it, and back.

const HARMLESS_FIELDS = ["matcher", "statusMessage", "description"];
/** Stands for a path in a command that is written only to see its form. */
const HOLE = "\0";

function startOf({ project, home, git }: Workspace, anchor: Anchor): string {
  return anchor === "home" ? home : anchor === "repository" ? (git?.root ?? project) : project;
}

/** A path as a site's commands name it, so that it holds wherever that file is loaded. */
export function addressOf(workspace: Workspace, { agent, scope }: Site, target: string): Address {
  const from = (anchor: Anchor): string =>
    forwardSlashes(relative(startOf(workspace, anchor), target));
  if (scope === "project") {
    const anchor = agent.launch.anchor(workspace);
    return { anchor, path: from(anchor), inRepository: from("repository") };
  }
  // Local settings also load in subfolders and worktrees, where the project is another folder.
  if (scope === "user" && isInside(target, workspace.home))
    return { anchor: "home", path: from("home") };
  return { anchor: "disk", path: process.platform === "win32" ? forwardSlashes(target) : target };
}

/** A site's entries. Those that cover subfolders are in the local settings too, and name the project's folder. */
export function entriesIn(source: Source | undefined, { scope }: Site): Handler[] {
  return (source?.handlers ?? []).filter(
    (handler) => isEntry(handler) && !(scope === "local" && coversSubfolders(handler)),
  );
}

export function coversSubfolders(handler: Handler): boolean {
  return isEntry(handler) && String(handler.fields.command).endsWith(` ${BELOW_ROOT}`);
}

/** The address in a command that is exactly as hookkit writes it. Any other command is not taken on trust. */
export function plainAddress(agent: Agent, handler: Handler): Address | undefined {
  const { command, args } = handler.fields;
  if (typeof command !== "string" || args || !isEntry(handler)) return undefined;
  for (const anchor of ["project", "repository", "home", "disk"] as const) {
    const write = (path: string, inRepository?: string): string | undefined =>
      commandsFor(agent, handler, { anchor, path, inRepository })?.command;
    const [before = "", after = ""] = write(HOLE)?.split(HOLE) ?? [];
    const end = command.indexOf(
      after.slice(0, "/run".length),
      command.indexOf(".agents/", before.length),
    );
    const path = command.slice(before.length, end).replace(/\\(["$`\\])/g, "$1");
    // A shell could end up elsewhere than `resolve` does.
    if (path.split("/").includes("..") || (anchor === "disk") !== isAbsolute(path)) continue;
    const inMain = /common-dir\)\/\.\.\/([\w ./@+-]+)\/run"/.exec(command)?.[1];
    for (const inRepository of [undefined, path, inMain]) {
      if (write(path, inRepository) === command) return { anchor, path, inRepository };
    }
  }
  return undefined;
}

function commandsFor({ launch }: Agent, handler: Handler, address: Address): Commands | undefined {
  return coversSubfolders(handler) ? launch.commandsBelow?.(address) : launch.commands(address);
}

/** The folder that a plain entry leads to. */
export function targetOf(workspace: Workspace, agent: Agent, handler: Handler): string | undefined {
  const address = plainAddress(agent, handler);
  return address && resolve(startOf(workspace, address.anchor), address.path);
}

/** Whether a handler does nothing but start hookkit, on any system and in any client. */
export function onlyStartsHookkit(agent: Agent, handler: Handler): boolean {
  const address = plainAddress(agent, handler);
  const commands = address && commandsFor(agent, handler, address);
  if (!commands) return false;
  const own = agent.entries.handler({ event: handler.event, commands });
  return Object.entries(handler.fields).every(([key, value]) =>
    key in commands ? value === commands[key] : key in own || HARMLESS_FIELDS.includes(key),
  );
}

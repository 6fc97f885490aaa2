import { linkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { FOLDERS } from "../agents/launch.ts";
import { isEntry, uncheckedSite } from "../agents/sites.ts";
import { readSettings } from "../agents/sources.ts";
import type { Trigger } from "../agents/triggers.ts";
import { attempt, errorCode } from "../base/errors.ts";
import { kindOf, makeFolder, readIfAble } from "../base/files.ts";
import { git } from "../base/git.ts";
import { findGitTree } from "../base/git-tree.ts";
import type { Environment } from "../base/programs.ts";
import { readExactly } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { sha256 } from "../base/sha256.ts";
import { DAY_MS, discard, discardOld, privateFolder } from "../base/state-folder.ts";
import type { Scope } from "../settings/source.ts";
import { droppingFault } from "../settings/source.ts";
import { switchedOffBy } from "../settings/switches.ts";
import type { HookProcess } from "./process.ts";

// hookkit may be installed for the user, for the project and locally, and the agent starts all of
// them side by side. This is how they know of each other.

export function scopeOf({ folder, home }: Pick<HookProcess, "folder" | "home">): Scope {
  if (basename(folder) === basename(FOLDERS.local)) return "local";
  return realPath(folder) === realPath(join(home, FOLDERS.user)) ? "user" : "project";
}

/** Where each scope's folder would be, nearest first. Local settings also load from the main checkout. */
export function installFolders(project: string, home: string): { scope: Scope; folder: string }[] {
  const tree = findGitTree(project);
  const roots = [...new Set([project, tree?.main ?? tree?.root ?? project])];
  return [
    ...roots.map((root) => ({ scope: "local" as const, folder: join(root, FOLDERS.local) })),
    ...(project === home
      ? []
      : [{ scope: "project" as const, folder: join(project, FOLDERS.project) }]),
    { scope: "user", folder: join(home, FOLDERS.user) },
  ];
}

/** A repository could ship a local folder, and so loosen the guards of all who clone it. */
export function isTracked(folder: string, env: Environment): boolean {
  return Boolean(git(folder, ["ls-files", "--", "."], env));
}

/** Whether the agent, started where it was, really has an entry in this scope that sees the event. */
export function hasEntry(
  agent: Agent,
  { scope, folder }: { scope: Scope; folder: string },
  trigger: Trigger,
  hook: HookProcess,
): boolean {
  if (!agent.files[scope]) return false;
  const project = dirname(dirname(folder));
  const cwd = realPath(agent.wire.startFolder(hook) ?? hook.cwd);
  const places = { cwd, project: realPath(project), home: hook.home, git: findGitTree(project) };
  if (agent.entries.gap?.(places, scope)) return false;
  const { settings } = uncheckedSite({ ...hook, project }, agent, scope);
  const text = attempt(() => readExactly(settings)) ?? "";
  const source = readSettings(agent, settings, text, scope);
  if (droppingFault(source) || switchedOffBy(source, [source])) return false;
  const events = agent.bind(trigger).map(({ event }) => event);
  return source.handlers.some(
    (each) => !each.skippedFor && isEntry(each) && events.includes(each.event),
  );
}

/** Gives the folder of the first hookkit that asked about this action. */
export function claim(
  action: string,
  { folder, temp }: Pick<HookProcess, "folder" | "temp">,
): string {
  const link = attempt(() => noteFile(action, temp));
  if (!link) return folder;
  // A hard link is made whole or not at all, so the loser never reads half a note.
  const draft = `${link}.${process.pid}`;
  attempt(() => [writeFileSync(draft, folder), linkSync(draft, link)]);
  discard(draft);
  return readIfAble(link) ?? folder;
}

/** True only the first time that a session asks about this topic, or if no note can be kept. */
export function isNewToSession(topic: string, session: string | undefined, temp: string): boolean {
  try {
    writeFileSync(noteFile(`${session}\0${topic}`, temp), "", { flag: "wx" });
    return true;
  } catch (error) {
    return errorCode(error) !== "EEXIST";
  }
}

/** In a folder for each day. Earlier days' folders go when a new one is made. */
function noteFile(topic: string, temp: string): string {
  const folder = join(privateFolder(temp), `notes-${new Date().toISOString().slice(0, 10)}`);
  if (!kindOf(folder)) discardOld(dirname(folder), 2 * DAY_MS, /^(?:notes|tests|notify)-/);
  makeFolder(folder);
  return join(folder, sha256(topic).slice(0, 32));
}

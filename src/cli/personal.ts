import { join } from "node:path";
import { AGENTS } from "../agents/index.ts";
import { sitesOf } from "../agents/sites.ts";
import { errorCode, Refusal } from "../base/errors.ts";
import { readIfAble, realDisk } from "../base/files.ts";
import type { JsonObject } from "../base/json.ts";
import { systemReason } from "../base/read-file.ts";
import { projectOf, stateFolder } from "../base/state-folder.ts";
import { excerpt } from "../base/text.ts";
import { oldFolderOf } from "../install/migrate/old-install.ts";
import { isFormat1, readHeader } from "../install/stamp.ts";
import { readConfig } from "../run/config.ts";
import { installFolders } from "../run/scopes.ts";
import { type LogEntry, readLog } from "../run/state/log.ts";
import type { StandingPermission } from "../run/state/permissions.ts";
import type { Workspace } from "../settings/workspace.ts";
import { shown } from "../settings/workspace.ts";
import { fromHome } from "./formats/log-text.ts";
import { safe } from "./output.ts";

// What is installed here, by name alone. It needs no recipe's code, so the folder's `cli` can ask.

export interface InUse {
  name: string;
  /** The recipe's script, if that is of format 1, which knows no pauses. */
  tooOld?: string;
}

/** In any scope, for any agent, and in any format. */
export function recipesInUse(workspace: Workspace): InUse[] {
  const named = installFolders(workspace.project, workspace.home)
    .flatMap(({ folder }) => Object.keys(readConfig(folder).config?.recipes ?? {}))
    .map((name) => ({ name }));
  const old = sitesOf(workspace, AGENTS)
    .map(oldFolderOf)
    .flatMap((folder) =>
      realDisk.list(folder).flatMap(({ name }) => {
        const version = readHeader(readIfAble(join(folder, name)) ?? "")?.version;
        return version ? { name, ...(isFormat1(version) && { tooOld: join(folder, name) }) } : [];
      }),
    );
  return [...named, ...old];
}

/** Makes a change to the state folder, or says why it cannot be made. */
export function changeState<Result>(workspace: Workspace, change: () => Result): Result {
  try {
    return change();
  } catch (error) {
    if (!errorCode(error)) throw error;
    const folder = shown(workspace, stateFolder(workspace));
    throw new Refusal(`Cannot write to ${folder}: ${systemReason(error)}.`);
  }
}

/** The log of this project and its worktrees, newest first. */
export function logHere(workspace: Workspace): LogEntry[] {
  const here = projectOf(workspace.project, workspace.home);
  return readLog(workspace).filter(({ project }) => project === here);
}

export function permissionJson({ id, command, path, cwd, time }: StandingPermission): JsonObject {
  return { id, command, path, cwd, time };
}

export function permissionLine(
  workspace: Workspace,
  { id, command, path = "", cwd }: StandingPermission,
): string {
  const what = command
    ? `${excerpt(command, 80)}  (in ${fromHome(workspace, cwd)})`
    : fromHome(workspace, path);
  return `${id}  ${safe(what)}`;
}

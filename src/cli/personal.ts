import { errorCode } from "../base/errors.ts";
import type { JsonObject } from "../base/json.ts";
import { systemReason } from "../base/read-file.ts";
import { Refusal } from "../base/refusal.ts";
import { projectOf, stateFolder } from "../base/state-folder.ts";
import { excerpt } from "../base/text.ts";
import { type LogEntry, readLog } from "../run/state/log.ts";
import type { StandingPermission } from "../run/state/permissions.ts";
import { shown, type Workspace } from "../settings/workspace.ts";
import { fromHome } from "./formats/log-text.ts";
import { safe } from "./output.ts";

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

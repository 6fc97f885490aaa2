import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Call } from "../../agents/events.ts";
import { toolPath } from "../../agents/events.ts";
import { readIfAble, writeWhole } from "../../base/files.ts";
import { findGitTree } from "../../base/git-tree.ts";
import { parseObject } from "../../base/json.ts";
import { appendLine, readLines } from "../../base/json-lines.ts";
import { sha256 } from "../../base/sha256.ts";
import type { User } from "../../base/state-folder.ts";
import { personalFiles, personalFolder, projectOf, stateFolder } from "../../base/state-folder.ts";
import type { Context } from "../context.ts";
import { renew, stillValid } from "./expiring.ts";
import type { LogEntry } from "./log.ts";

// What the user has allowed, once or always. A hook that wants to use a one-time permission adds a
// line to its file and reads the file back. Appends have one order, so of two sessions that try at once, exactly one is first.

const PART = "permissions";
const ALWAYS = "always";

/** A call that is always let through in one project. */
export type StandingPermission = Pick<
  LogEntry,
  "id" | "time" | "project" | "cwd" | "command" | "path"
> & { key: string };

export const PERMISSION_MINUTES = 15;

/** Names one exact call. It is the same for every guard, and for the call's next try. */
export function callKey(call: Call, home: string): string {
  return sha256(JSON.stringify([call.kind, factsOf(call, home)])).slice(0, 32);
}

function factsOf(call: Call, home: string): unknown {
  const at = (path: string): string => toolPath(path, call, home);
  switch (call.kind) {
    case "shell":
      return [call.cwd, call.command];
    case "edit":
      // One edit tool is as good as another.
      return call.edits.map(({ action, path }) => [action.replace("replace", "write"), at(path)]);
    case "read":
      return at(call.path);
    case "search":
      return [at(call.path), call.morePaths, call.pattern, call.glob];
    case "other":
      return [call.cwd, call.name, call.input];
  }
}

/** Gives the time at which the permission ends. */
export function grantPermission(user: User, key: string): number {
  const until = Date.now() + PERMISSION_MINUTES * 60_000;
  renew(user, PART, key, until);
  return until;
}

export function allowAlways(user: User, permission: StandingPermission): void {
  writeWhole(join(personalFolder(user, ALWAYS), nameOf(permission)), JSON.stringify(permission));
}

export function forgetPermission(user: User, permission: StandingPermission): void {
  rmSync(join(stateFolder(user), ALWAYS, nameOf(permission)));
}

export function standingPermissions(user: User, root: string): StandingPermission[] {
  const all = personalFiles(user, ALWAYS).map(
    (file) => parseObject(readIfAble(file)) as StandingPermission | undefined,
  );
  const project = all.length > 0 && projectOf(root, user.home);
  return all
    .flatMap((each) => (each?.project === project ? each : []))
    .sort((a, b) => a.time.localeCompare(b.time));
}

function nameOf({ project, key }: StandingPermission): string {
  return `${sha256(project + key).slice(0, 32)}.json`;
}

/** A standing permission holds at the same place in each worktree of its project. */
function covers(
  { key, cwd }: StandingPermission,
  call: Call,
  { home, root }: Pick<Context, "home" | "root">,
): boolean {
  const [here = "", there = ""] = [root, cwd].map((folder) =>
    JSON.stringify(findGitTree(folder)?.root ?? root).slice(0, -1),
  );
  const facts = JSON.stringify([call.kind, factsOf(call, home)]);
  return [facts, facts.split(here).join(there)].some((each) => sha256(each).startsWith(key));
}

/** Whether the user has allowed this call, and the entry of this agent has not let it through before. */
export function usePermission(
  call: Call,
  context: Pick<Context, "env" | "home" | "agent" | "folder" | "trial" | "root">,
  entry: string,
): boolean {
  const key = callKey(call, context.home);
  if (standingPermissions(context, context.root).some((each) => covers(each, call, context)))
    return true;
  const permissions = stillValid(context, PART);
  if (permissions.length === 0) return false;
  const caller = `${context.agent} ${call.session}`;
  if (call.partOf !== undefined) {
    const uses = permissions.flatMap(({ file }) => readLines(file));
    if (uses.some((use) => use.caller === caller && use.call === call.partOf)) return true;
  }

  const file = permissions.find(({ topic }) => topic === key)?.file;
  if (file === undefined) return false;
  const own = {
    folder: `${context.folder} ${entry}`,
    caller,
    call: call.id,
    ticket: Math.random(),
  };
  const isFree = (): boolean => {
    const tries = readLines(file);
    const [winner = own] = tries;
    // hookkit in two scopes judges the same call twice, from two folders.
    const firstHere =
      tries.find((use) => use.caller === caller && use.folder === own.folder) ?? own;
    return winner.caller === caller && firstHere.ticket === own.ticket;
  };
  if (!isFree()) return false;
  if (context.trial) return true;
  appendLine(file, own);
  return isFree();
}

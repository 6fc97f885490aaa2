import { chmodSync, lstatSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { isAbsolute, join } from "node:path";
import { attempt } from "./errors.ts";
import { kindOf, makeFolder, realDisk, statsOf } from "./files.ts";
import { findGitTree } from "./git-tree.ts";
import type { Environment } from "./programs.ts";
import { realPath } from "./real-path.ts";

/** A folder in the temp folder that only this user can enter. */
export function privateFolder(temp: string = tmpdir()): string {
  const user = process.getuid?.();
  const folder = join(temp, `hookkit-${user ?? "user"}`);
  makeFolder(folder);
  // The temp folder may be shared, and someone else may have taken the name first.
  const stats = lstatSync(folder);
  if (user !== undefined && (!stats.isDirectory() || stats.uid !== user || stats.mode & 0o077)) {
    throw new Error(`${folder} is not private to you; delete it, or point TMPDIR elsewhere`);
  }
  return folder;
}

/** Whose state it is. */
export interface User {
  env: Environment;
  home: string;
}

/** Where hookkit keeps what is personal. It may not exist yet. */
export function stateFolder({ env, home }: User): string {
  const chosen = [env.XDG_STATE_HOME, process.platform === "win32" ? env.LOCALAPPDATA : undefined];
  const base = chosen.find((folder) => folder && isAbsolute(folder));
  return join(base ?? join(home, ".local", "state"), "hookkit");
}

/** One part of the state folder, ready to be written to. Only the user can enter it. */
export function personalFolder(user: User, part: string): string {
  const folder = join(stateFolder(user), part);
  makeFolder(folder);
  chmodSync(stateFolder(user), 0o700);
  return folder;
}

/** The files in one part of the state folder, in the order of their names. */
export function personalFiles(user: User, part: string): string[] {
  const folder = join(stateFolder(user), part);
  // Most users have no such folder, and every hook asks. An error would take longer.
  if (!kindOf(folder)) return [];
  return realDisk
    .list(folder)
    .map(({ name }) => join(folder, name))
    .sort();
}

/** Another session may have deleted the file first, or may still have it open. */
export function discard(file: string): void {
  attempt(() => rmSync(file));
}

/** What personal state is filed under: one folder for a repository and all its worktrees. */
export function projectOf(root: string, home: string): string {
  const tree = findGitTree(root);
  const checkout = tree && realPath(tree.main ?? tree.root);
  // People keep their dotfiles in a repository at home, above all their other folders.
  return checkout === undefined || checkout === realPath(home) ? root : checkout;
}

export const DAY_MS = 24 * 60 * 60_000;

/** Deletes what has not changed for this long in a folder. */
export function discardOld(folder: string, maxAgeMs: number, names = /./): void {
  for (const { name } of realDisk.list(folder).filter((each) => names.test(each.name))) {
    const path = join(folder, name);
    if ((statsOf(path)?.mtimeMs ?? 0) < Date.now() - maxAgeMs)
      attempt(() => rmSync(path, { recursive: true }));
  }
}

import { appendFileSync, chmodSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { onDisk } from "../base/file-names.ts";
import { isInside, isLink, kindOf, statsOf, upward } from "../base/files.ts";
import { git } from "../base/git.ts";
import { findGitTree } from "../base/git-tree.ts";
import { isOpenAnywhere } from "../base/open-files.ts";
import { forwardSlashes } from "../base/paths.ts";
import type { User } from "../base/state-folder.ts";
import { projectOf } from "../base/state-folder.ts";
import { copyAsItIs, hashAt } from "./copies.ts";
import type { Item } from "./make-save.ts";
import { isDatabaseAt, JOURNAL, journalsOf } from "./sqlite.ts";
import type { Save, SavedFile } from "./store.ts";
import { identityOf, LONGEST_CALL_MS } from "./store.ts";

// Brings one file back: in its place, or beside it where the place holds later work.

/** What bringing one item back takes. */
export type RestoreStep =
  | { status: "in-place" }
  | { status: "blocked"; reason: string }
  | {
      status: "missing" | "different";
      /** The ref that it will be on, or the path of a file that does not go where it was. */
      as?: string | undefined;
      /** What it will overwrite. */
      replaces?: Item | undefined;
      apply(): void;
    };

export interface Restoring extends User {
  /** The checkout that the user is in. */
  root: string;
  /** The user has said what to restore, so later work may be replaced. It is saved first. */
  isAsked: boolean;
}

/** Whether a save is from this project, under the name that it had then. */
export function isOfProject(save: Save, { root, home }: Pick<Restoring, "root" | "home">): boolean {
  const project = projectOf(root, home);
  return (
    save.project === project ||
    (save.identity !== undefined && save.identity === identityOf(project))
  );
}

/** A path in a project that has been renamed since. */
export function relocated(path: string, save: Save, how: Restoring): string | undefined {
  if (!isOfProject(save, how) || !isInside(path, save.project)) return undefined;
  return forwardSlashes(projectOf(how.root, how.home)) + path.slice(save.project.length);
}

export function fileStep(item: SavedFile, save: Save, how: Restoring): RestoreStep {
  const copy = join(save.folder, item.copy);
  const inRoot = item.copy.startsWith("files/") ? item.copy.slice("files".length) : "";
  const root = inRoot && item.path.slice(0, -inRoot.length);
  const renamed = relocated(item.path, save, how);
  const isHomeless = root !== "" && !kindOf(relocated(root, save, how) ?? root);
  if (isHomeless && !isOfProject(save, how)) {
    return {
      status: "blocked",
      reason: `${root} is gone. Make that folder again, or run this in the project as it is now`,
    };
  }
  // What was in a worktree that has been removed goes to this checkout.
  const path = isHomeless ? how.root + inRoot : (renamed ?? item.path);
  const present = statsOf(path);
  if (present && (item.onlyIfGone || isSameFile(path, copy))) return { status: "in-place" };
  const obstacle = upward(dirname(path)).find((folder) => statsOf(folder)?.isDirectory() === false);
  if (obstacle && isLink(obstacle))
    return { status: "blocked", reason: `${obstacle} is now a link` };

  // A journal goes where its database goes. Beside another database, it would damage that.
  const [database, owner] = [path.replace(JOURNAL, ""), databaseOf(item, save)];
  const place = obstacle ?? (owner ? database : path);
  const occupant = statsOf(place);
  const goesBeside =
    obstacle ||
    isInUse(database) ||
    (occupant &&
      (!(occupant.isFile() || occupant.isSymbolicLink()) ||
        isHomeless ||
        (!how.isAsked && hasChangedSince(place, owner ?? item, save))));
  const target = goesBeside ? freePlace(place, path.slice(place.length), copy) : path;
  if (goesBeside && statsOf(target)) return { status: "in-place" };
  return {
    status: present ? "different" : "missing",
    as: target === item.path ? undefined : target,
    replaces: present && !goesBeside ? { kind: "file", path } : undefined,
    apply() {
      if (goesBeside) ignoreLike(path, target, how);
      putFile(
        copy,
        target,
        (folder) => save.folders?.[item.path.slice(0, folder.length - path.length)],
      );
    },
  };
}

/** For a journal, the database that was saved with it. */
function databaseOf({ path }: SavedFile, { items }: Save): SavedFile | undefined {
  const database = path.replace(JOURNAL, "");
  if (database === path) return undefined;
  return items.find((each): each is SavedFile => each.kind === "file" && each.path === database);
}

/** A journal that lies there, or a program that has the database open, would damage the restored one. */
function isInUse(database: string): boolean {
  return (
    journalsOf(database).some((journal) => statsOf(journal)?.size) ||
    (isDatabaseAt(database) && isOpenAnywhere(database))
  );
}

function hasChangedSince(path: string, { after }: SavedFile, save: Save): boolean {
  const { size = 0, mtimeMs = 0 } = statsOf(path) ?? {};
  if (size === 0) return false;
  if (after === undefined) return mtimeMs > Date.parse(save.time) + LONGEST_CALL_MS;
  // A save that nobody was told of holds a file of the session's own, which it meant to replace.
  return save.kind === "overwrite" || hashAt(path) !== after;
}

/** `NAME.restored`, or with a number if that holds something else. */
function freePlace(path: string, ending: string, copy: string): string {
  for (let number = 1; ; number += 1) {
    const place = `${path}.restored${number > 1 ? `-${number}` : ""}${ending}`;
    if (!statsOf(place) || isSameFile(place, copy)) return place;
  }
}

/** A copy of `.env` must not be committed by the next `git add -A`. */
function ignoreLike(original: string, copy: string, { env }: User): void {
  const folder = upward(dirname(original)).find((each) => kindOf(each) === "folder") ?? original;
  const tree = findGitTree(folder);
  const isIgnored = (path: string): boolean =>
    git(folder, ["check-ignore", "--quiet", path], env) !== undefined;
  if (!tree || !isIgnored(original) || isIgnored(copy)) return;
  const name = forwardSlashes(relative(tree.root, copy)).replace(/[*?[\\]/g, "\\$&");
  mkdirSync(join(tree.commonDir, "info"), { recursive: true });
  appendFileSync(join(tree.commonDir, "info", "exclude"), `\n/${name}\n`);
}

function putFile(copy: string, path: string, modeOf: (folder: string) => number | undefined): void {
  for (const folder of upward(dirname(path))
    .reverse()
    .filter((each) => !statsOf(each))) {
    mkdirSync(onDisk(folder));
    // The folder's owner must be able to write the file into it.
    const mode = modeOf(folder);
    if (mode) chmodSync(onDisk(folder), mode | 0o700);
  }
  // A rename replaces a link instead of writing through it, and never leaves half a file.
  const draft = join(dirname(path), `.hookkit-${process.pid}`);
  try {
    copyAsItIs(copy, draft);
    renameSync(onDisk(draft), onDisk(path));
  } finally {
    rmSync(onDisk(draft), { force: true });
  }
}

function isSameFile(path: string, copy: string): boolean {
  const [now, then] = [statsOf(path), statsOf(copy)];
  return now?.mode === then?.mode && now?.size === then?.size && hashAt(path) === hashAt(copy);
}

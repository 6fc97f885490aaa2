import { join, relative, resolve } from "node:path";
import { firstOfEach } from "../../base/collections.ts";
import { errorMessage, Refusal, UsageError } from "../../base/errors.ts";
import { isInside, statsOf } from "../../base/files.ts";
import { resolvePath } from "../../base/real-path.ts";
import { projectOf, stateFolder } from "../../base/state-folder.ts";
import { lookAgain } from "../../saves/checkpoints/notice.ts";
import { openCalls, tookLatest } from "../../saves/checkpoints/records.ts";
import { hashAt, storeFile } from "../../saves/copies.ts";
import { makeSave } from "../../saves/make-save.ts";
import { pruneStore } from "../../saves/prune.ts";
import { stepFor } from "../../saves/restore.ts";
import type { RestoreStep, Restoring } from "../../saves/restore-file.ts";
import { isOfProject } from "../../saves/restore-file.ts";
import type { Save, SavedItem } from "../../saves/store.ts";
import { deleteSave, readSaves, writeRecord } from "../../saves/store.ts";
import type { FileVersion } from "../../saves/versions.ts";
import { forgetContents, forgetPath, versionsOf } from "../../saves/versions.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import type { Restored } from "../formats/saves.ts";
import { printForgotten, printRestored, printSaves, printVersions } from "../formats/saves.ts";
import { commandName, warn } from "../output.ts";

export interface UndoFlags extends Flags {
  list?: boolean;
  forget?: boolean;
}

interface Planned {
  item: SavedItem;
  step: RestoreStep;
}

const PATIENCE_MS = 120_000;

export function undo(workspace: Workspace, target: string | undefined, flags: UndoFlags): number {
  if (flags.forget && target === undefined) {
    throw new UsageError(
      `--forget needs the id of a save, or a path. See: ${commandName()} undo --list`,
    );
  }
  if (!flags.forget) catchUp(workspace);
  const named = readSaves(workspace).find(({ id }) => id === target);
  if (target !== undefined && !named) return undoPath(workspace, target, flags);

  if (flags.list)
    printSaves(workspace, named ? [named] : savesHere(workspace), flags, named !== undefined);
  else if (flags.forget && named) forget(workspace, named, flags);
  else return restore(workspace, named ?? latestLoss(workspace), named !== undefined, flags);
  return 0;
}

function restoring({ env, home, project, git }: Workspace, isAsked: boolean): Restoring {
  const root = git && !isInside(home, git.root) ? git.root : project;
  return { env, home, root: resolvePath(root, true), isAsked };
}

/** Looks at what an open call did, since it may have deleted the hooks too. After an undo, the changes are the person's. */
function catchUp(workspace: Workspace, doer: "call" | "person" = "call"): void {
  const { root, env, home } = restoring(workspace, false);
  const open = openCalls(workspace).filter((call) => call.root === root && !call.isOverdue);
  const calls = open.filter(({ session }) => tookLatest(workspace, root, session));
  const [first] = calls;
  if (!first) return;
  const { session } = first;
  const none = (): boolean => false;
  const watch = {
    env,
    home,
    root,
    session,
    precious: [],
    isPrecious: none,
    isDisposable: none,
    timeLeft: () => PATIENCE_MS,
  };
  try {
    lookAgain(watch, { calls: doer === "call" ? calls : [], isShared: true, isLate: true });
  } catch (error) {
    warn(`Cannot tell what the last call did: ${errorMessage(error)}`);
  }
}

function forget(workspace: Workspace, save: Save, flags: Flags): void {
  if (!flags.dryRun) {
    forgetContents(
      workspace,
      new Set(save.items.map(({ copy }) => hashAt(join(save.folder, copy)))),
    );
    deleteSave(save);
  }
  printForgotten(save, flags);
}

/** The saves made in this project or its worktrees, and saves of its files that were made from elsewhere. */
function savesHere(workspace: Workspace): Save[] {
  const project = projectOf(workspace.project, workspace.home);
  const isOwn = (item: SavedItem): boolean =>
    project !== workspace.home && isInside("path" in item ? item.path : item.gitDir, project);
  const here = restoring(workspace, false);
  return readSaves(workspace).filter((save) => isOfProject(save, here) || save.items.some(isOwn));
}

function lostItems({ items }: Save): SavedItem[] {
  return items.filter((item) => !("isSpared" in item && item.isSpared));
}

function latestLoss(workspace: Workspace): Save {
  const saves = savesHere(workspace);
  // Work goes on in a file that was restored, so a change to it is no new loss.
  const isLost = (save: Save): boolean =>
    lostItems(save).some((item) => {
      const { status } = stepFor(item, save, restoring(workspace, false));
      return save.restored ? status === "missing" : status !== "in-place";
    });
  const latest = (kind: Save["kind"]): Save | undefined =>
    saves.find((save) => save.kind === kind && isLost(save));
  const save = latest("discard") ?? latest("overwrite");
  if (save) return save;
  const state =
    saves.length > 0
      ? "all that was lost here is in place"
      : "protect-work has seen no loss in this project";
  throw new Refusal(
    `Nothing to undo: ${state}. For a file's earlier version, run: ${commandName()} undo PATH`,
  );
}

function undoPath(workspace: Workspace, target: string, flags: UndoFlags): number {
  const path = resolvePath(resolve(workspace.cwd, target), false);
  const versions = versionsOf(workspace, path).filter(
    (version) => !flags.forget || version.path === path,
  );
  if (versions.length === 0) {
    throw new Refusal(
      `There is no save "${target}", and no copy of such a file. Copies last 14 days, and git has what was committed. See: ${commandName()} undo --list`,
    );
  }
  if (flags.forget && !flags.dryRun) forgetPath(workspace, path);
  if (flags.list || flags.forget) {
    printVersions(workspace, versions, flags);
    return 0;
  }

  // Of a folder, only the files that are gone come back.
  const isWanted = (version: FileVersion): boolean =>
    version.path === path ? version.hash !== hashAt(path) : !statsOf(version.path);
  const wanted = firstOfEach(versions.filter(isWanted), (version) => version.path);
  const [first] = wanted;
  if (!first) throw new Refusal(`Nothing to undo: there is no other version of ${target}.`);
  const folder = stateFolder(workspace);
  const items = wanted.map(
    (version): SavedItem => ({
      kind: "file",
      path: version.path,
      copy: relative(folder, version.copy),
    }),
  );
  const bytes = wanted.reduce((sum, { size }) => sum + size, 0);
  const { project } = workspace;
  return restore(
    workspace,
    { id: target, folder, time: first.time, project, command: "", kind: "overwrite", bytes, items },
    true,
    flags,
  );
}

function restore(workspace: Workspace, save: Save, isAsked: boolean, flags: Flags): number {
  const plan = planFor(save, restoring(workspace, isAsked));
  const backup = flags.dryRun ? undefined : saveWhatGoes(workspace, save, plan);
  const results = plan.map((planned) => carryOut(planned, flags.dryRun ?? false));
  const failed = results.some(({ status }) => status === "failed");
  const isKept = save.folder !== stateFolder(workspace);
  if (!flags.dryRun && !failed && isKept) writeRecord({ ...save, restored: true });
  if (!flags.dryRun) catchUp(workspace, "person");
  if (backup) pruneStore(workspace);
  printRestored(workspace, { save, results, backup }, flags);
  return failed ? 1 : 0;
}

function planFor(save: Save, how: Restoring): Planned[] {
  const lost = lostItems(save);
  const wanted = lost.length > 0 ? lost : save.items;
  // Each stash goes on top of the list, so the oldest goes first.
  const stashes = wanted.filter(({ kind }) => kind === "stash").reverse();
  const items = [...wanted.filter(({ kind }) => kind !== "stash"), ...stashes];
  return items.map((item) => ({ item, step: stepFor(item, save, how) }));
}

function saveWhatGoes(workspace: Workspace, save: Save, plan: Planned[]): Save | undefined {
  const going = plan.flatMap(({ step }) => ("replaces" in step && step.replaces) || []);
  try {
    return makeSave(workspace, {
      root: restoring(workspace, true).root,
      command: `${commandName()} undo ${save.id}`,
      kind: "overwrite",
      // A bare undo must not take an undo back. With a version, no limit holds.
      needed: going.map((item) =>
        item.kind === "file"
          ? { ...item, isSpared: true, version: storeFile(workspace, item.path) }
          : item,
      ),
      optional: [],
    });
  } catch (error) {
    const cause = `what it would overwrite cannot be saved (${errorMessage(error)})`;
    throw new Refusal(`Nothing was restored, since ${cause}. The copies are in ${save.folder}`);
  }
}

function carryOut({ item, step }: Planned, dryRun: boolean): Restored {
  if (step.status === "in-place") return { item, status: "in-place" };
  if (step.status === "blocked") return { item, status: "failed", reason: step.reason };
  try {
    if (!dryRun) step.apply();
    return { item, status: "restored", as: step.as };
  } catch (error) {
    return { item, status: "failed", reason: errorMessage(error) };
  }
}

import { errorMessage } from "../../base/errors.ts";
import { isInside } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { Refusal, UsageError } from "../../base/refusal.ts";
import { projectOf } from "../../base/state-folder.ts";
import { makeSave } from "../../saves/make-save.ts";
import { type RestoreStep, stepFor } from "../../saves/restore.ts";
import {
  deleteSave,
  pruneSaves,
  readSaves,
  type Save,
  type SavedItem,
  writeRecord,
} from "../../saves/store.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { printForgotten, printRestored, printSaves, type Restored } from "../formats/saves.ts";
import { commandName } from "../output.ts";

export interface UndoFlags extends Flags {
  list?: boolean;
  forget?: boolean;
}

interface Planned {
  item: SavedItem;
  step: RestoreStep;
}

export function undo(workspace: Workspace, id: string | undefined, flags: UndoFlags): number {
  const named = id === undefined ? undefined : saveNamed(workspace, id);
  if (flags.list) {
    printSaves(workspace, named ? [named] : savesHere(workspace), flags, named !== undefined);
    return 0;
  }
  if (flags.forget) {
    if (!named)
      throw new UsageError(`--forget needs the id of a save. See: ${commandName()} undo --list`);
    if (!flags.dryRun) deleteSave(named);
    printForgotten(named, flags);
    return 0;
  }
  const save = named ?? latestLoss(workspace);
  const plan = planFor(workspace, save);
  const backup = flags.dryRun ? undefined : saveWhatGoes(workspace, save, plan);
  const results = plan.map((planned) => carryOut(planned, flags.dryRun ?? false));
  const failed = results.some(({ status }) => status === "failed");
  if (!flags.dryRun && !failed) writeRecord({ ...save, restored: true });
  if (backup) pruneSaves(workspace);
  printRestored(workspace, { save, results, backup }, flags);
  return failed ? 1 : 0;
}

function saveNamed(workspace: Workspace, id: string): Save {
  const save = readSaves(workspace).find((candidate) => candidate.id === id);
  if (save) return save;
  throw new Refusal(
    `There is no save "${id}". Saves last 14 days. See: ${commandName()} undo --list`,
  );
}

/** Those made in this project or its worktrees, and those of its files made from elsewhere. */
function savesHere(workspace: Workspace): Save[] {
  const project = projectOf(workspace.project, workspace.home);
  const isOwn = (item: SavedItem): boolean =>
    project !== workspace.home && isInside("path" in item ? item.path : item.gitDir, project);
  return readSaves(workspace).filter((save) => save.project === project || save.items.some(isOwn));
}

function latestLoss(workspace: Workspace): Save {
  const saves = savesHere(workspace);
  // Work goes on in a file that was restored, so a change to it is no new loss.
  const isLost = (save: Save): boolean =>
    save.items.some((item) => {
      const { status } = stepFor(item, save, workspace.env);
      return save.restored ? status === "missing" : status !== "in-place";
    });
  const latest = (kind: Save["kind"]): Save | undefined =>
    saves.find((save) => save.kind === kind && isLost(save));
  const save = latest("discard") ?? latest("overwrite");
  if (save) return save;
  throw new Refusal(
    saves.length > 0
      ? `Nothing to undo: all that was saved here is in place. See: ${commandName()} undo --list`
      : "Nothing to undo: protect-work has saved nothing in this project.",
  );
}

function planFor({ env }: Workspace, save: Save): Planned[] {
  // Each stash goes on top of the list, so the oldest goes first.
  const stashes = save.items.filter(({ kind }) => kind === "stash").reverse();
  const items = [...save.items.filter(({ kind }) => kind !== "stash"), ...stashes];
  return items.map((item) => ({ item, step: stepFor(item, save, env) }));
}

function saveWhatGoes(workspace: Workspace, save: Save, plan: Planned[]): Save | undefined {
  try {
    return makeSave(workspace, {
      root: forwardSlashes(workspace.project),
      command: `${commandName()} undo ${save.id}`,
      kind: "overwrite",
      needed: plan.flatMap(({ step }) => ("replaces" in step && step.replaces) || []),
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

import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { firstOfEach, once } from "../base/collections.ts";
import { attempt } from "../base/errors.ts";
import { statsOf } from "../base/files.ts";
import type { User } from "../base/state-folder.ts";
import { DAY_MS, discard, discardOld, personalFiles, stateFolder } from "../base/state-folder.ts";
import type { PastVersion } from "./checkpoints/records.ts";
import {
  CALLS,
  CHECKPOINTS,
  checkpointFiles,
  keepOnlyVersions,
  pastVersions,
  readCheckpointFile,
} from "./checkpoints/records.ts";
import type { Version } from "./copies.ts";
import { COPIES } from "./copies.ts";
import type { Save, SavedItem } from "./store.ts";
import { deleteSave, readSaves, SAVES } from "./store.ts";

// Keeps saves and checkpoints within 14 days and 1 GB.

const MAX_AGE_MS = 14 * DAY_MS;
const MAX_TOTAL_BYTES = 2 ** 30;
/** The rest is for saves, so that a busy project cannot push out a loss. */
const MAX_CHECKPOINT_BYTES = 600 * 2 ** 20;
const MAX_PAST_BYTES = 50 * 2 ** 20;
const MAX_SESSIONS = 20;
/** Each save counts as at least this much, which also bounds their number. */
const MIN_BYTES = 2 ** 19;
const BLOCK_BYTES = 4096;
/** A copy that nothing names may belong to a checkpoint that is being taken. */
const GRACE_MS = 60_000;

export function pruneStore(user: User): void {
  discardOld(join(stateFolder(user), CALLS), MAX_AGE_MS);
  const { kept, dropped } = pruneCheckpoints(user);
  pruneSaves(user, MAX_TOTAL_BYTES - bytesOf([...kept.values()]));
  for (const file of personalFiles(user, COPIES)) {
    const name = basename(file);
    if (
      !kept.has(name) &&
      (dropped.has(name) || Date.now() - (statsOf(file)?.ctimeMs ?? 0) > GRACE_MS)
    )
      discard(file);
  }
}

function ageOf(file: string): number {
  return Date.now() - (statsOf(file)?.mtimeMs ?? 0);
}

/** The room that these take on the disk. */
export function bytesOf(versions: Version[]): number {
  return versions.reduce((sum, { size }) => sum + Math.max(size, BLOCK_BYTES), 0);
}

/** The projects that were used last keep their checkpoints. */
function pruneCheckpoints(user: User): { kept: Map<string, Version>; dropped: Set<string> } {
  const [kept, dropped] = [new Map<string, Version>(), new Set<string>()];
  const folders = personalFiles(user, CHECKPOINTS).map((folder) => {
    const part = join(CHECKPOINTS, basename(folder));
    return { folder, part, files: checkpointFiles(user, part) };
  });
  const idleFor = ({ files: [latest] }: { files: string[] }): number =>
    latest ? ageOf(latest) : 0;
  for (const each of folders.sort((a, b) => idleFor(a) - idleFor(b))) {
    const { folder, part, files } = each;
    const live = files.filter(
      (file, at) => at === 0 || (at < MAX_SESSIONS && ageOf(file) < DAY_MS),
    );
    const current = live
      .map(readCheckpointFile)
      .flatMap((one): Version[] =>
        one ? [...Object.values(one.files), ...Object.values(one.staged)] : [],
      );
    const all = pastVersions(user, part);
    const past = thinned(all);
    const own = new Map([...current, ...past].map((version) => [version.copy, version]));
    for (const { copy } of all) dropped.add(copy);
    const isFull =
      kept.size > 0 && bytesOf([...kept.values(), ...own.values()]) > MAX_CHECKPOINT_BYTES;
    if (isFull || idleFor(each) > MAX_AGE_MS) {
      attempt(() => rmSync(folder, { recursive: true }));
      continue;
    }
    for (const file of files.filter((one) => !live.includes(one))) discard(file);
    if (past.length < all.length) keepOnlyVersions(user, part, past);
    for (const [copy, version] of own) kept.set(copy, version);
  }
  return { kept, dropped };
}

/** A version costs its size, times the number of later ones of its file. The cheapest stay. */
function thinned(versions: PastVersion[]): PastVersion[] {
  const counts = new Map<string, number>();
  const recent = firstOfEach(
    versions.filter(({ time }) => Date.now() - time < MAX_AGE_MS),
    ({ path, copy }) => `${copy} ${path}`,
  );
  const costs = recent.map((version) => {
    const later = counts.get(version.path) ?? 0;
    counts.set(version.path, later + 1);
    return { version, cost: bytesOf([version]) * (later + 1) };
  });
  let room = MAX_PAST_BYTES;
  const staying = costs
    .sort((a, b) => a.cost - b.cost)
    .filter(({ version }) => {
      room -= bytesOf([version]);
      return room >= 0;
    });
  return staying.map(({ version }) => version).sort((a, b) => b.time - a.time);
}

/** Deletes saves that are too old, then those that matter least until the rest fit. */
function pruneSaves(user: User, room: number): void {
  const saves = readSaves(user);
  const byFolder = new Map(saves.map((save) => [save.folder, save]));
  for (const folder of personalFiles(user, SAVES)) {
    const save = byFolder.get(folder);
    const made = Math.min(statsOf(folder)?.mtimeMs ?? 0, save ? Date.parse(save.time) : Infinity);
    if (Date.now() - made <= (save ? MAX_AGE_MS : DAY_MS)) continue;
    attempt(() => deleteSave({ folder }));
    byFolder.delete(folder);
  }
  for (const save of overLimit([...byFolder.values()], room)) attempt(() => deleteSave(save));
}

/**
 * The saves that must go for the rest to fit. Older versions of a file and guesses go first, and a
 * deleted file last. The project that takes most room gives way, so it cannot empty another's.
 */
function overLimit(saves: Save[], room: number): Save[] {
  const sizeOf = (save: Save): number => Math.max(save.bytes, MIN_BYTES);
  const used = new Map<string, number>();
  for (const save of saves) used.set(save.project, (used.get(save.project) ?? 0) + sizeOf(save));
  const total = (): number => [...used.values()].reduce((sum, size) => sum + size, 0);
  if (total() <= room) return [];

  const worth = worthOf(saves);
  const order = (save: Save): number[] => [
    Math.min(worth(save), 1),
    -(used.get(save.project) ?? 0),
    worth(save),
    -Math.floor(Math.log2(sizeOf(save))),
    Date.parse(save.time),
  ];
  // The newest has just been reported to the user.
  const left = saves.slice(1);
  const going: Save[] = [];
  while (total() > room) {
    left.sort(
      (a, b) =>
        order(b)
          .map((value, at) => value - (order(a)[at] ?? 0))
          .find(Boolean) ?? 0,
    );
    const save = left.pop();
    if (!save) break;
    going.push(save);
    used.set(save.project, (used.get(save.project) ?? 0) - sizeOf(save));
  }
  return going;
}

/** 2 for a save that holds something that is gone, 1 for a file's latest version, and else 0. */
function worthOf(saves: Save[]): (save: Save) => number {
  const latest = new Map<string, Save>();
  for (const save of [...saves].reverse()) {
    for (const item of save.items) if ("path" in item) latest.set(item.path, save);
  }
  const ofItem = (item: SavedItem, save: Save): number => {
    if (item.kind !== "file") return 2;
    if (item.isSpared || (statsOf(item.path) && item.onlyIfGone)) return 0;
    if (latest.get(item.path) !== save) return Number(save.kind === "discard");
    return save.kind === "discard" || !statsOf(item.path) ? 2 : 1;
  };
  return once((save: Save) => Math.max(0, ...save.items.map((item) => ofItem(item, save))));
}

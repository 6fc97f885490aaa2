import { join } from "node:path";
import { firstOfEach } from "../../base/collections.ts";
import { isInside, statsOf } from "../../base/files.ts";
import { copyPath, hashAt, hashIn } from "../copies.ts";
import type { Item } from "../make-save.ts";
import { itemKey, makeSave } from "../make-save.ts";
import { bytesOf, pruneStore } from "../prune.ts";
import { journalsOf } from "../sqlite.ts";
import type { Save } from "../store.ts";
import { LONGEST_CALL_MS, readSave, writeRecord } from "../store.ts";
import type { Interval } from "./authors.ts";
import { assignAuthors, isOwnAffair } from "./authors.ts";
import type { Checkpoint, Entry, Taken } from "./checkpoint.ts";
import { replaced, takeCheckpoint } from "./checkpoint.ts";
import type { Coverage } from "./coverage.ts";
import type { Suspect } from "./losses.ts";
import { lostFiles, lostStaged } from "./losses.ts";
import type { OpenCall } from "./records.ts";
import {
  checkpointFiles,
  latestCheckpoint,
  noteVersions,
  partOf,
  pastVersions,
  readCheckpoint,
  tookLatest,
  writeCheckpoint,
} from "./records.ts";
import { lostRefs } from "./refs.ts";

// Takes a session's next checkpoint, and makes a save of what its calls have destroyed since the last.

/** After this much has been replaced, old versions are thinned out. */
const PRUNE_AFTER_BYTES = 16 * 2 ** 20;

export interface Watch extends Omit<Coverage, "hasCheckpoints"> {
  session: string;
}

/** A loss of which the user has not heard yet. */
export interface Loss {
  save: Save;
  items: Item[];
}

export interface Look extends Interval {
  calls: OpenCall[];
  /** Only these files can have changed, or are about to. */
  only?: string[] | undefined;
  /** No hook has looked since the call, so a file may hold later work by now. */
  isLate?: boolean;
  /** The command of the call that has just ended, with its secrets hidden. */
  describe?(): string;
}

export function lookAgain(watch: Watch, look: Look): { loss: Loss | undefined; leftOut: string[] } {
  const { root, session } = watch;
  const own = readCheckpoint(watch, root, session);
  const earlier = own ?? asThePersons(latestCheckpoint(watch, root));
  const hasCheckpoints = (folder: string): boolean =>
    checkpointFiles(watch, partOf(folder)).length > 0;
  const taken = takeCheckpoint({ ...watch, hasCheckpoints }, earlier, look.only);
  const { checkpoint, leftOut } = taken;
  // What another session has changed meanwhile is not this one's to discard.
  if (own)
    assignAuthors(own, checkpoint, {
      ...look,
      isShared: look.isShared || !tookLatest(watch, root, session),
    });
  const loss = own && look.calls.length > 0 ? saveLosses(watch, own, taken, look) : undefined;

  const by = look.calls.length > 0 ? session : undefined;
  const past = (earlier ? replaced(earlier, checkpoint) : []).map(([path, { copy, size }]) => ({
    path,
    copy,
    size,
    time: Date.now(),
    by,
  }));
  noteVersions(watch, root, past);
  writeCheckpoint(watch, session, checkpoint);
  // By chance, so that no count must be kept.
  if (Math.random() * PRUNE_AFTER_BYTES < bytesOf(past) || loss) pruneStore(watch);
  return { loss, leftOut };
}

function asThePersons(checkpoint: Checkpoint | undefined): Checkpoint | undefined {
  for (const entry of Object.values(checkpoint?.files ?? {})) entry.author = "person";
  return checkpoint;
}

function saveLosses(watch: Watch, before: Checkpoint, taken: Taken, look: Look): Loss | undefined {
  const { checkpoint: after, repositories } = taken;
  const { calls } = look;
  const foreseen = calls
    .flatMap(({ save }) => (save && readSave(watch, save)) || [])
    .filter(({ isSettled }) => !isSettled);
  const saved = new Map(
    foreseen.flatMap((save) =>
      save.items.flatMap((item) =>
        item.kind === "file" ? [[item.path, { item, save }] as const] : [],
      ),
    ),
  );

  const changed = notOthers(replaced(before, after), watch, look);
  const isOwn = (path: string): boolean => {
    const entry = before.files[path];
    return entry
      ? isOwnAffair(path, entry, look, !after.files[path])
      : Boolean(saved.get(path)?.item.isOwn);
  };
  const isMoved = (path: string): boolean =>
    !statsOf(path) &&
    !saved.has(path) &&
    calls.some(({ moved }) => moved.some((each) => isInside(path, each)));
  const suspects = [
    ...changed
      .filter(([path]) => !saved.has(path) && !isOwn(path) && !isMoved(path))
      .map(([path, { copy }]) => ({ path, file: copyPath(watch, copy) })),
    ...Array.from(saved, ([path, { item, save }]) => ({
      path,
      file: join(save.folder, item.copy),
    })),
  ];
  // What may only have been deleted, and is still there, holds later work.
  const isLaterWork = ({ path }: Suspect): boolean =>
    Boolean(look.isLate && saved.get(path)?.item.onlyIfGone && statsOf(path));
  const lost = lostFiles(
    suspects.filter((each) => !isLaterWork(each)),
    before,
    taken,
    watch,
  );
  const end = Math.max(...calls.map(({ since }) => since)) + LONGEST_CALL_MS;
  const stateOf = (path: string): string =>
    look.isLate && (statsOf(path)?.mtimeMs ?? 0) > end ? "" : (hashAt(path) ?? "");
  for (const save of foreseen) settle(save, lost, stateOf);

  // A file that was moved onto a lost one must go back too, or undo would overwrite it.
  const sources = new Map(
    changed.filter(([path]) => !statsOf(path)).map(([path, entry]) => [hashIn(entry), path]),
  );
  const companionsOf = (path: string): string[] =>
    [...journalsOf(path), sources.get(stateOf(path)) ?? ""].filter(
      (each) => before.files[each]?.size,
    );
  const paths = new Set(
    [...lost].filter((path) => !isOwn(path)).flatMap((path) => [path, ...companionsOf(path)]),
  );
  const items: Item[] = [
    ...Array.from(
      paths,
      (path): Item => ({ kind: "file", path, version: before.files[path], after: stateOf(path) }),
    ),
    ...lostStaged(before, taken, watch),
    // Worktrees share their refs.
    ...firstOfEach(repositories, ({ commonDir }) => commonDir).flatMap((each) => {
      const [was, is] = [before.refs[each.root], after.refs[each.root]];
      return was && is ? lostRefs(each, was, is) : [];
    }),
  ];
  const told = new Set(
    foreseen.filter(({ kind }) => kind === "discard").flatMap((save) => save.items.map(itemKey)),
  );
  const news = items.filter((item) => !told.has(itemKey(item)));
  if (news.length === 0) return undefined;
  const command = look.describe?.() ?? foreseen.at(-1)?.command ?? calls.at(-1)?.command ?? "";
  const request = {
    root: watch.root,
    command,
    kind: "discard",
    needed: [],
    optional: items,
    folders: before.folders,
    isSettled: true,
  } as const;
  const save = makeSave(watch, request, foreseen.at(-1));
  return save && { save, items: news };
}

/** With two sessions in one checkout, a change is for the first that sees it after a call. */
function notOthers(changed: [string, Entry][], watch: Watch, { calls }: Look): [string, Entry][] {
  if (changed.length === 0 || checkpointFiles(watch, partOf(watch.root)).length < 2) return changed;
  const since = Math.min(...calls.map((call) => call.since));
  const theirs = pastVersions(watch, partOf(watch.root)).filter(
    ({ by, time }) => by && by !== watch.session && time >= since,
  );
  const seen = new Set(theirs.map(({ path, copy }) => `${copy} ${path}`));
  return changed.filter(([path, { copy }]) => !seen.has(`${copy} ${path}`));
}

/** Notes what became of the files in a save that was made before the call. */
function settle(save: Save, lost: Set<string>, stateOf: (path: string) => string): void {
  for (const item of save.items) {
    if (item.kind !== "file") continue;
    item.after = stateOf(item.path);
    const isChanged = item.after !== hashAt(join(save.folder, item.copy));
    // The user was promised all of a discard, however little of it went.
    item.isSpared =
      !lost.has(item.path) &&
      !(save.kind === "discard" && isChanged && !item.isGuess && !item.onlyIfGone);
    if (!item.isSpared) delete item.onlyIfGone;
  }
  writeRecord(Object.assign(save, { isSettled: true }));
}

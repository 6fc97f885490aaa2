import { createHash } from "node:crypto";
import { append, once } from "../../base/collections.ts";
import { attempt } from "../../base/errors.ts";
import { statsOf } from "../../base/files.ts";
import { pathBelow } from "../../base/paths.ts";
import type { User } from "../../base/state-folder.ts";
import { copyPath, hashAt, hashIn } from "../copies.ts";
import { readBlobs, revisionRange } from "../git/history.ts";
import type { Repository } from "../git/repository.ts";
import { linesOf } from "../git/repository.ts";
import type { Item } from "../make-save.ts";
import { JOURNAL } from "../sqlite.ts";
import type { Checkpoint, Entry, Taken } from "./checkpoint.ts";
import type { Coverage } from "./coverage.ts";
import { newTips, tipsOf } from "./refs.ts";
import { contentAt, keeperOf, linesIn, MAX_COMPARED_BYTES, movedInto } from "./words.ts";

// Which versions that a call replaced are now nowhere: not on the disk, in a commit, a stash or an index.

/** How many files git is asked about at once. */
const BATCH = 40;
const MAX_NEW_TIPS = 4;
/** Comparing one large file can take a second, and the save must still be made. */
const RESERVE_MS = 3500;
/** Lines move between sources, and not to files larger than this. */
const MAX_SOURCE_BYTES = 2 ** 18;

/** A version that is no longer at its path. */
export interface Suspect {
  path: string;
  /** The file that holds its content. */
  file: string;
}

export function lostFiles(
  suspects: Suspect[],
  before: Checkpoint,
  taken: Taken,
  { timeLeft }: Pick<Coverage, "timeLeft">,
): Set<string> {
  const { checkpoint: after, repositories } = taken;
  const present = new Set(
    [...Object.values(after.files), ...Object.values(after.staged)].map(hashIn),
  );
  const open = suspects.filter(({ path, file }) => {
    const [hash, size = 0, sizeNow = 0] = [hashAt(file), statsOf(file)?.size, statsOf(path)?.size];
    // SQLite folds a journal into the database, and deletes it.
    const isJournal = JOURNAL.test(path) && before.files[path.replace(JOURNAL, "")];
    if (!hash || size === 0 || isJournal || present.has(hash) || hashAt(path) === hash)
      return false;
    return Math.max(size, sizeNow) <= MAX_COMPARED_BYTES || !keepsItsSize({ path, file });
  });
  if (open.length === 0) return new Set();

  const arrivals = Object.entries(after.files).filter(
    ([path, { copy }]) => before.files[path]?.copy !== copy,
  );
  const hasMoved = once(() =>
    movedInto(firstBytes(arrivals).flatMap((path) => contentAt(path) ?? [])),
  );
  const writtenLines = once(() => {
    const written = Object.entries(after.files).filter(
      ([, { author, size }]) => author !== "person" && size <= MAX_SOURCE_BYTES,
    );
    const texts = firstBytes(written).map((path) => contentAt(path)?.toString("latin1") ?? "");
    return new Set(texts.flatMap(linesIn));
  });
  const nearestFirst = [...repositories].sort((a, b) => b.root.length - a.root.length);
  const groups = new Map<Repository | undefined, Suspect[]>();
  for (const suspect of open) {
    append(
      groups,
      nearestFirst.find(({ root }) => pathBelow(root, suspect.path)),
      suspect,
    );
  }

  const lost = new Set<string>();
  const hasTime = (): boolean => timeLeft() > RESERVE_MS;
  for (const [repository, group] of groups) {
    const [was, is] = [before, after].map(({ refs }) => repository && refs[repository.root]);
    const tips = is ? newTips(was, is).slice(0, MAX_NEW_TIPS) : [];
    const committed =
      repository && was && tips.length > 0 ? objectsOf(repository, tips, tipsOf(was)) : new Set();
    // The committed version comes first. Then the index, and the parts of each new commit or stash.
    const places = [
      was?.head ?? is?.head ?? "HEAD",
      ":0",
      ...tips.flatMap((tip) => [tip, `${tip}^2`, `${tip}^3`]),
    ];
    for (let at = 0; at < group.length; at += BATCH) {
      const batch = group.slice(at, at + BATCH);

      const revisions = batch.flatMap(({ path }) =>
        places.map((place) => `${place}:${pathBelow(repository?.root ?? "", path)}`),
      );
      const blobs =
        (repository && hasTime() && attempt(() => readBlobs(repository, revisions))) || [];
      batch.forEach(({ path, file }, nth) => {
        const [base, ...others] = blobs.slice(nth * places.length, (nth + 1) * places.length);
        const old = hasTime() && contentAt(file);
        const keeps = old && keeperOf(old, base, path);
        const isKept =
          old && keeps
            ? keeps(contentAt(path), after.files[path] && (() => writtenLines(after))) ||
              others.some((content) => keeps(content)) ||
              committed.has(blobId(old)) ||
              (!after.files[path] && hasMoved(after)(old, base))
            : keepsItsSize({ path, file });
        if (!isKept) lost.add(path);
      });
    }
  }
  return lost;
}

/** All that tells of a file that is too large to read, or when time is running out. */
function keepsItsSize({ path, file }: Suspect): boolean {
  return (statsOf(path)?.size ?? 0) > 0.4 * (statsOf(file)?.size ?? 0);
}

/** The paths of the first files that together are small enough to compare. */
function firstBytes(entries: [string, Entry][]): string[] {
  let room = MAX_COMPARED_BYTES;
  return entries.flatMap(([path, { size }]) => {
    room -= size;
    return room >= 0 ? path : [];
  });
}

function objectsOf(repository: Repository, tips: string[], old: string[]): Set<string> {
  const args = [
    "rev-list",
    "--objects",
    "--no-object-names",
    "--ignore-missing",
    "--max-count=100",
    "--stdin",
  ];
  return new Set(linesOf(repository.ask(args, { input: revisionRange(tips, old) })));
}

function blobId(content: Buffer): string {
  return createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex");
}

/** The staged versions that were dropped. One that `git add` replaced with a newer one is no loss. */
export function lostStaged(
  before: Checkpoint,
  { checkpoint: after, repositories }: Taken,
  user: User,
): Item[] {
  return Object.entries(before.staged).flatMap(
    ([path, { root, blob, mode, ...version }]): Item | [] => {
      const repository = repositories.find((each) => each.root === root);
      const [was, is] = [before.refs[root], after.refs[root]];
      const old = after.staged[path] ? undefined : contentAt(copyPath(user, version.copy));
      if (!repository || !old || !is || newTips(was, is).length > 0) return [];
      const name = pathBelow(root, path);
      const [base, staged] = readBlobs(repository, [`${is.head}:${name}`, `:0:${name}`]);
      const isReplaced = staged && !(base && staged.equals(base));
      return isReplaced || keeperOf(old, base, path)(contentAt(path))
        ? []
        : { kind: "staged", path, blob, mode, repository, version };
    },
  );
}

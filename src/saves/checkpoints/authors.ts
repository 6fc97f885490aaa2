import { isInside, statsOf } from "../../base/files.ts";
import { hashIn } from "../copies.ts";
import type { Author, Checkpoint, Entry } from "./checkpoint.ts";
import { contentAt, keeperOf } from "./words.ts";

// Whose work each changed file holds, and so whose loss needs no word.

/** A file's time may lag this far behind the clock. */
const CLOCK_STEP_MS = 20;
/** What `sed -i.bak`, `patch` and a careful `cp` add to a file's name. */
const BACKUP = /(?:\.(?:bak|backup|orig|old)|~|-e)$/;

/** What is known of a call from before it ran. Paths are resolved. */
export interface Prediction {
  /** Files whose content the agent typed out. */
  typed: string[];
  /** Files and folders that it deletes or overwrites by name. */
  named: string[];
  /** The paths that the call moves, perhaps out of the project. */
  moved: string[];
  /** In milliseconds since 1970. */
  since: number;
}

/** Who may have made the changes between two checkpoints. With no call, it was the person. */
export interface Interval {
  calls: Prediction[];
  /** The person had time to work too, as beside a background job. */
  isShared: boolean;
}

export function assignAuthors(
  before: Checkpoint,
  after: Checkpoint,
  { calls, isShared }: Interval,
): void {
  const since = Math.min(...calls.map((call) => call.since));
  const typed = new Set(calls.flatMap((call) => call.typed));
  const origins = new Map(
    Object.values(before.files).map((entry) => [hashIn(entry), entry.author]),
  );
  // A popped stash or a soft reset brings back work that was there all along.
  const bringsBack = Object.entries(before.refs).some(([root, refs]) => {
    const now = after.refs[root];
    return (
      now !== undefined && (now.head !== refs.head || now.stashes.length < refs.stashes.length)
    );
  });

  function authorOf(path: string, entry: Entry): Author {
    const earlier = before.files[path]?.author;
    if (calls.length === 0) return "person";
    if (earlier && earlier !== "program") return earlier;
    if (typed.has(path)) return "agent";
    if (earlier || isSpareBackup(path)) return "program";
    const isOld =
      entry.state === "tracked"
        ? isShared
        : (statsOf(path)?.birthtimeMs || Infinity) < since - CLOCK_STEP_MS;
    return (
      (entry.size > 0 && origins.get(hashIn(entry))) || (isOld || bringsBack ? "person" : "program")
    );
  }

  /** Whether a file is the backup of another that still holds the same work. */
  function isSpareBackup(path: string): boolean {
    const original = path.replace(BACKUP, "");
    const isReverted = before.files[original] && !after.files[original];
    const content = original !== path && !isReverted && contentAt(path);
    return Boolean(content && keeperOf(content, undefined, original)(contentAt(original)));
  }

  const isChanged = (path: string): boolean => before.files[path]?.copy !== after.files[path]?.copy;
  for (const [path, entry] of Object.entries(after.files)) {
    const original = path.replace(BACKUP, "");
    if (isChanged(path)) entry.author = authorOf(path, entry);
    else if (entry.author === "program" && isChanged(original) && !isSpareBackup(path))
      entry.author = before.files[original]?.author ?? "program";
  }
}

/** Whether the session only did away with something of its own. */
export function isOwnAffair(
  path: string,
  { author, state }: Pick<Entry, "author" | "state">,
  { calls }: Interval,
  isReverted: boolean,
): boolean {
  // What a program changed in a tracked file may be a whole refactoring, or the person's save during it.
  if (author === "program") return state !== "tracked" || !isReverted;
  return (
    author === "agent" && calls.some(({ named }) => named.some((each) => isInside(path, each)))
  );
}

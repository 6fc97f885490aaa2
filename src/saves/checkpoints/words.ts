import { readFileSync, readlinkSync } from "node:fs";
import { hasConflict } from "../../base/conflict.ts";
import { attempt } from "../../base/errors.ts";
import { onDisk } from "../../base/file-names.ts";
import { statsOf } from "../../base/files.ts";
import { sha256 } from "../../base/sha256.ts";
import { readWithLog, rowCount } from "../sqlite.ts";

// Whether a new version of a file still holds the old one's work. The measure is words, not lines, so
// that a formatter changes nothing.

/** The share of a file's own uncommitted words that must go for it to be a loss. */
const LOST_SHARE = 0.6;
/** The share that must turn up in other files for it to have moved. */
const MOVED_SHARE = 0.8;
/** A larger file is not read. */
export const MAX_COMPARED_BYTES = 16 * 2 ** 20;

/** The hash of each word, sorted. As strings, the words of a database would fill the memory. */
type Words = Int32Array;

const NOTHING = Buffer.alloc(0);
const IS_LETTER = Array.from(
  { length: 256 },
  (_, byte) => byte > 127 || /\w/.test(String.fromCharCode(byte)),
);
const IS_SPACE = Array.from({ length: 256 }, (_, byte) => byte === 32 || (byte >= 9 && byte <= 13));
const ENV_FILE = /(?:^|[/.])(?:env|envrc|vars)(?:\.[^/]*)?$/;

/**
 * Gives the test for whether a content keeps what `old` has beyond `base`, its committed version.
 * A line that is `elsewhere`, as after a split, is kept too. Those lines are asked for only at a loss.
 */
export function keeperOf(
  old: Buffer,
  base: Buffer | undefined,
  path: string,
): (content: Buffer | undefined, elsewhere?: () => ReadonlySet<string>) => boolean {
  const [before, committed] = [textOf(old, path), textOf(base ?? NOTHING, path)];

  // A pointer of Git LFS names the content that was committed.
  if (isAlike(before, committed) || base?.includes(sha256(old))) return () => true;
  const baseWords = wordsIn(committed);
  const own = without(wordsIn(before), baseWords);

  return (content, elsewhere) => {
    const now = textOf(content ?? NOTHING, path);
    // Both sides of a conflict are in commits.
    if (content && hasConflict(before) && !hasConflict(now)) return true;
    if (!content || isAlike(now, "") || isAlike(now, committed) || isEmptiedDatabase(old, content))
      return false;
    // The change of one word in a committed file, such as a number or a typo, is an edit.
    if (base && own.length === 1 && without(wordsIn(before), wordsIn(now)).length <= 1) return true;
    const present = new Set([...linesIn(now), ...linesIn(committed)]);
    const gone = linesIn(before).filter((line) => !present.has(line));
    const missing = without(own, without(wordsIn(now), baseWords));
    // A line that is still there has lost no word, whatever else was cut from the file.
    const losesLittle = (lines: string[]): boolean =>
      missing.length - without(missing, wordsIn(lines.join("\n"))).length < LOST_SHARE * own.length;
    if (own.length === 0 || losesLittle(gone) || content.includes(sha256(old))) return true;
    const moved = elsewhere?.();
    const nowhere = gone.filter((line) => !moved?.has(line));
    return nowhere.length < gone.length && losesLittle(nowhere);
  };
}

/** Gives the test for whether a file's own words are now in these others, as after a split or a rename. */
export function movedInto(contents: Buffer[]): (old: Buffer, base: Buffer | undefined) => boolean {
  const arrived = wordsIn(contents.map((content) => content.toString("latin1")).join("\n"));
  return (old, base = NOTHING) => {
    const own = without(wordsIn(old.toString("latin1")), wordsIn(base.toString("latin1")));
    return own.length > 0 && without(own, arrived).length <= (1 - MOVED_SHARE) * own.length;
  };
}

/** A file's bytes or a link's target, with what a live SQLite file still has in its log. */
export function contentAt(path: string): Buffer | undefined {
  const stats = statsOf(path);
  if (stats?.isSymbolicLink()) return readlinkSync(onDisk(path), "buffer");
  if (!stats?.isFile() || stats.size > MAX_COMPARED_BYTES) return undefined;
  return readWithLog(path) ?? attempt(() => readFileSync(onDisk(path)));
}

/** In an env file only the values are work: its names and comments come from a template. */
function textOf(content: Buffer, path: string): string {
  const text = content.toString("latin1");
  return ENV_FILE.test(path) && !/\.[cm]?[jt]s$|\.py$/.test(path)
    ? text.replace(/^(?:#.*|(?:export )?\w+=)/gm, "")
    : text;
}

/** Whether two texts differ only in white space. */
function isAlike(one: string, other: string): boolean {
  let [at, there] = [skipSpace(one, 0), skipSpace(other, 0)];
  while (at < one.length && one[at] === other[there]) {
    at = skipSpace(one, at + 1);
    there = skipSpace(other, there + 1);
  }
  return at >= one.length && there >= other.length;
}

function skipSpace(text: string, from: number): number {
  let at = from;
  while (IS_SPACE[text.charCodeAt(at)]) at += 1;
  return at;
}

export function linesIn(text: string): string[] {
  return text.split("\n").map((line) => line.trim());
}

function wordsIn(text: string): Words {
  const hashes = new Int32Array((text.length >> 1) + 1);
  let [count, hash] = [0, 0];
  for (let at = 0; at <= text.length; at += 1) {
    const byte = text.charCodeAt(at);
    if (IS_LETTER[byte]) hash = Math.imul(hash, 31) + byte || 1;
    else if (hash !== 0) {
      hashes[count++] = hash;
      hash = 0;
    }
  }
  return hashes.subarray(0, count).sort();
}

/** Each of `others` takes away one equal word. */
function without(words: Words, others: Words): Words {
  const left = new Int32Array(words.length);
  let [count, at] = [0, 0];
  for (const word of words) {
    while ((others[at] ?? Infinity) < word) at += 1;
    if (others[at] === word) at += 1;
    else left[count++] = word;
  }
  return left.subarray(0, count);
}

function isEmptiedDatabase(old: Buffer, now: Buffer): boolean {
  const [had = 0, has = Infinity] = [old, now].map(rowCount);
  return had > 0 && has <= (1 - LOST_SHARE) * had;
}

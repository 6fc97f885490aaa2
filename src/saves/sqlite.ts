import { readFileSync } from "node:fs";
import { attempt } from "../base/errors.ts";
import { onDisk } from "../base/file-names.ts";
import { startOfFile, statsOf } from "../base/files.ts";

// A live SQLite database is a file and a write-ahead log. hookkit takes the two as one file, so that a
// copy is whole by itself. The layouts are those of https://sqlite.org/fileformat.html.

const MAGIC = "SQLite format 3\0";
const LOG_HEADER = 32;
const FRAME_HEADER = 24;
/** The first byte of a page that holds the rows of a table. */
const TABLE_LEAF = 0x0d;
/** A larger database is taken without its log, since joining them needs both in memory. */
const MAX_JOINED_BYTES = 64 * 2 ** 20;

/** The ending of a file in which SQLite keeps a database's latest changes. */
export const JOURNAL = /-(?:wal|journal)$/;

export function journalsOf(path: string): string[] {
  return [`${path}-wal`, `${path}-journal`];
}

export function isDatabaseAt(path: string): boolean {
  return startOfFile(path, MAGIC.length).toString("latin1") === MAGIC;
}

/** Whether this is a database whose log is part of each copy of it. */
export function hasLog(path: string): boolean {
  const log = statsOf(`${path}-wal`)?.size ?? 0;
  return log > 0 && log + (statsOf(path)?.size ?? 0) <= MAX_JOINED_BYTES && isDatabaseAt(path);
}

/** The database as a reader sees it. Nothing for a file with no log. */
export function readWithLog(path: string): Buffer | undefined {
  if (!hasLog(path)) return undefined;
  // SQLite may fold the log in at any moment, so the log is read first.
  return attempt(() => applyLog(readFileSync(onDisk(`${path}-wal`)), readFileSync(onDisk(path))));
}

function applyLog(log: Buffer, database: Buffer): Buffer {
  const pageSize = log.readUInt32BE(8);
  const frames: Buffer[] = [];
  for (
    let at = LOG_HEADER;
    at + FRAME_HEADER + pageSize <= log.length;
    at += FRAME_HEADER + pageSize
  ) {
    const frame = log.subarray(at, at + FRAME_HEADER + pageSize);
    // A frame with another salt is left over from before the log started again.
    if (!frame.subarray(8, 16).equals(log.subarray(16, 24))) break;
    frames.push(frame);
  }
  // Only a commit's frame tells the number of pages.
  while (frames.at(-1)?.readUInt32BE(4) === 0) frames.pop();
  const size = (frames.at(-1)?.readUInt32BE(4) ?? 0) * pageSize;
  if (size === 0 || size > MAX_JOINED_BYTES) return database;
  const joined = Buffer.concat([database], size);
  for (const frame of frames) {
    const at = (frame.readUInt32BE(0) - 1) * pageSize;
    if (at < size) frame.copy(joined, at, FRAME_HEADER);
  }
  return joined;
}

/** The rows of all tables. Deleted rows stay in the file, so its words do not tell. */
export function rowCount(content: Buffer): number | undefined {
  if (content.toString("latin1", 0, MAGIC.length) !== MAGIC) return undefined;
  return attempt(() => {
    // The largest size does not fit in its two bytes.
    const pageSize = content.readUInt16BE(16) < 512 ? 65_536 : content.readUInt16BE(16);
    const free = freePages(content, pageSize);
    let rows = 0;
    // The first page holds the schema.
    for (let page = 2; page * pageSize <= content.length; page += 1) {
      const at = (page - 1) * pageSize;
      if (content[at] === TABLE_LEAF && !free.has(page)) rows += content.readUInt16BE(at + 3);
    }
    return rows;
  });
}

/** Each trunk page names the next one, and then a number of other free pages. */
function freePages(content: Buffer, pageSize: number): Set<number> {
  const free = new Set<number>();
  for (let trunk = content.readUInt32BE(32); trunk > 0 && !free.has(trunk); ) {
    const page = content.subarray((trunk - 1) * pageSize, trunk * pageSize);
    free.add(trunk);
    for (let nth = 0; nth < page.readUInt32BE(4); nth += 1)
      free.add(page.readUInt32BE(8 + 4 * nth));
    trunk = page.readUInt32BE(0);
  }
  return free;
}

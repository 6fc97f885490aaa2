// Asking git about its index costs a process. This tells from the file when there is nothing to ask.
// The layout is that of version 2 with SHA-1, from gitformat-index(5).

const HEADER_BYTES = 12;
const MODE_AT = 24;
const FLAGS_AT = 60;
const NAME_AT = 62;

const SUBMODULE = 0o160000;
const ASSUME_UNCHANGED = 0x8000;
/** All bits set means a name that is longer than they can say. */
const NAME_LENGTH = 0x0fff;

/** True only if no entry is a submodule or is marked. Skip-worktree needs a later version. */
export function isPlainIndex(index: Buffer): boolean {
  if (index.toString("latin1", 0, 8) !== "DIRC\0\0\0\x02") return false;
  let at = HEADER_BYTES;
  for (let left = index.readUInt32BE(8); left > 0; left -= 1) {
    const flags = index.readUInt16BE(at + FLAGS_AT);
    const nameLength = flags & NAME_LENGTH;
    if (flags & ASSUME_UNCHANGED || nameLength === NAME_LENGTH) return false;
    if (index.readUInt32BE(at + MODE_AT) === SUBMODULE) return false;
    // One to eight zeros bring an entry to a multiple of eight bytes.
    at += (NAME_AT + nameLength + 8) & ~7;
  }
  // A split index keeps its other entries in a second file.
  return !index.includes("link", at);
}

// A file's name is bytes. Those that are not UTF-8, and a backslash, which paths here take for a
// separator, are held as private-use characters, and become bytes again on the way to the disk.

const FIRST = 0xef00;
const HELD = /([\uEF00-\uEFFF])/;
const HELD_BACKSLASH = String.fromCharCode(FIRST + 0x5c);

/** Names, or git's output with names in it, as text that loses nothing. */
export function decodeNames(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\uFFFD")) return holdBackslashes(text);
  const whole = bytes.toString("latin1").replace(/[^\0/\n]+/g, (raw) => {
    const name = Buffer.from(raw, "latin1").toString();
    const hold = (byte: string): string => String.fromCharCode(FIRST + byte.charCodeAt(0));
    return name.includes("\uFFFD") ? raw.replace(/[\x80-\xff]/g, hold) : name;
  });
  return holdBackslashes(whole);
}

export function holdBackslashes(name: string): string {
  return process.platform === "win32" ? name : name.replaceAll("\\", HELD_BACKSLASH);
}

function hasHeldBytes(path: string): boolean {
  return HELD.test(path);
}

/** A path as the file system takes it. */
export function onDisk(path: string): string | Buffer {
  if (!hasHeldBytes(path)) return path;
  const pieces = path.split(HELD);
  return Buffer.concat(
    pieces.map((piece, at) =>
      at % 2 ? Buffer.of(piece.charCodeAt(0) - FIRST) : Buffer.from(piece),
    ),
  );
}

/** One form for the names that a disk which ignores letter case takes for the same. */
export function foldCase(name: string): string {
  return name.normalize().toLowerCase();
}

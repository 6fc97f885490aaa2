import { createHash } from "node:crypto";
import { lstatSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { attempt, git, kindOf } from "../../src/runtime/index.ts";

// Past this much reading, a file's size and time stand in for its content.
const MAX_BYTES = 64 * 2 ** 20;
const SUBMODULE = "160000";
const LIST = "ls-files -z -t --stage --modified --others --exclude-standard".split(" ");

/**
 * A hash of what a work tree holds, ignored files aside. Changed files get the ids that git
 * would give them, so staging or committing them leaves the hash as it was.
 */
export function fingerprint(root: string): string | undefined {
  const listing = git(root, LIST);
  if (listing === undefined) return undefined;
  const ids = new Map<string, string>();
  const changed: string[] = [];
  for (const record of listing.split("\0")) {
    const [, tag, mode, id = "", path = ""] =
      /^(.) (?:(\d{6}) (\w+) \d\t)?(.+)$/s.exec(record) ?? [];
    if (mode === SUBMODULE) {
      const checkedOut = kindOf(join(root, path, ".git"));
      ids.set(path, (checkedOut && fingerprint(join(root, path))) || id);
    } else if (tag === "H" || tag === "S") ids.set(path, `${mode} ${id}`);
    // A name with a slash at its end is another repository, such as a worktree.
    else if (tag && !path.endsWith("/")) changed.push(path);
  }

  let bytesLeft = MAX_BYTES;
  const idOf = (file: string): string => {
    const stats = lstatSync(file);
    const isLink = stats.isSymbolicLink();
    if (!isLink && (!stats.isFile() || stats.size > bytesLeft)) {
      return `${stats.size} ${stats.mtimeMs}`;
    }
    bytesLeft -= stats.size;
    const content = isLink ? readlinkSync(file, "buffer") : readFileSync(file);
    const mode = isLink ? "120000" : stats.mode & 0o100 ? "100755" : "100644";
    return `${mode} ${createHash("sha1").update(`blob ${content.length}\0`).update(content).digest("hex")}`;
  };
  for (const path of changed) {
    const id = attempt(() => idOf(join(root, path)));
    if (id) ids.set(path, id);
    else ids.delete(path);
  }
  const lines = [...ids].map(([path, id]) => `${path}\0${id}`).sort();
  return createHash("sha1").update(lines.join("\0")).digest("hex");
}

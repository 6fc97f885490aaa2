import { readlinkSync } from "node:fs";
import native, { type PlatformPath, resolve } from "node:path";
import { remembered } from "./collections.ts";
import { foldCase, onDisk } from "./file-names.ts";
import { realDisk, statsOf } from "./files.ts";
import { UNKNOWN } from "./marks.ts";
import { forwardSlashes, isAbsolute } from "./paths.ts";

const MAX_LINKS = 40;

/** What is at a path: a link's target, true for anything else, false for nothing. */
export type Lookup = (path: string) => string | boolean;

function lookUp(path: string): string | boolean {
  const stats = statsOf(path);
  return stats?.isSymbolicLink() ? forwardSlashes(readlinkSync(onDisk(path))) : stats !== undefined;
}

/** For a caller that resolves many paths while the disk stands still. */
export function cachedLookup(): Lookup {
  return remembered(lookUp);
}

/**
 * Resolves an absolute path as the kernel would, with forward slashes. Unlike realpath it takes
 * paths that do not exist yet, follows a link that dangles, and can leave the last link alone.
 */
export function resolvePath(
  path: string,
  followLast: boolean,
  lookup: Lookup = lookUp,
  system: PlatformPath = native,
): string {
  const pending = namesOf(path, system).reverse();
  let resolved = [pending.pop() ?? ""];
  // Nothing is looked up below a folder that is missing.
  let existing = 1;
  let links = 0;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === "" || name === ".") continue;
    if (name === "..") {
      if (resolved.length > 1 && !resolved.at(-1)?.includes(UNKNOWN)) resolved.pop();
      existing = Math.min(existing, resolved.length);
      continue;
    }
    const follows = existing === resolved.length && (followLast || pending.length > 0);
    const found = follows && lookup(`${resolved.join("/")}/${name}`);
    if (typeof found === "string" && links++ < MAX_LINKS) {
      pending.push(...namesOf(found, system).reverse());
      if (isAbsolute(found)) resolved = [pending.pop() ?? ""];
      existing = resolved.length;
    } else {
      resolved.push(name);
      if (found) existing = resolved.length;
    }
  }
  // A drive without its slash would mean the current folder on that drive.
  return resolved.length > 1 ? resolved.join("/") : `${resolved[0]}/`;
}

/** The names in a path. If it is absolute, the first is its root: nothing, `C:` or `//server/share`. */
function namesOf(written: string, system: PlatformPath): string[] {
  const path = forwardSlashes(written);
  if (system.sep === "/") return path.split("/");
  const plain = path
    .replace(/^\/\/[?.]\/UNC(?=\/)/i, "/")
    .replace(/^(?:\/\/[?.]\/)?([a-z]):/i, (_, drive: string) => `${drive.toUpperCase()}:`);
  const [share] = /^\/\/[^/]+\/[^/]+/.exec(plain) ?? [];
  return share ? [share, ...plain.slice(share.length).split("/")] : plain.split("/");
}

/** Gives a resolved path the spelling that the disk has: on a Mac, `Src` is `src`. */
export function speller(): (path: string) => string {
  const namesIn = remembered((folder) => realDisk.list(`${folder}/`).map(({ name }) => name));
  const spell: (path: string) => string = remembered((path) => {
    const cut = path.lastIndexOf("/");
    if (cut < 0) return path;
    const [folder, name] = [spell(path.slice(0, cut)), path.slice(cut + 1)];
    // A listing is needed only where the disk takes another spelling for the same name.
    const others = [
      name.toUpperCase(),
      name.toLowerCase(),
      name.normalize(),
      name.normalize("NFD"),
    ];
    const other = others.find((each) => each !== name);
    const isLoose = other && statsOf(`${folder}/${other}`) && statsOf(`${folder}/${name}`);
    if (!isLoose || namesIn(folder).includes(name)) return `${folder}/${name}`;
    return `${folder}/${namesIn(folder).find((own) => foldCase(own) === foldCase(name)) ?? name}`;
  });
  return spell;
}

/** Resolves any path, and gives it with this system's own separators. */
export function realPath(path: string, lookup?: Lookup): string {
  return resolve(resolvePath(resolve(path), true, lookup));
}

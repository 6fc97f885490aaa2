import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { errorMessage } from "../base/errors.ts";
import { onDisk } from "../base/file-names.ts";
import { statsOf } from "../base/files.ts";
import { pathBelow } from "../base/paths.ts";
import type { User } from "../base/state-folder.ts";
import { projectOf } from "../base/state-folder.ts";
import { redact } from "../secrets/redaction/index.ts";
import type { Version } from "./copies.ts";
import { linkCopy, storeContent, storeFile, unusualFolders } from "./copies.ts";
import { revisionRange } from "./git/history.ts";
import type { Repository } from "./git/repository.ts";
import { MAX_BYTES, TooMuch } from "./git/repository.ts";
import type { Save, SavedCommits, SavedFile, SavedItem, SavedStaged } from "./store.ts";
import { deleteSave, identityOf, startSave, writeRecord } from "./store.ts";

export const MAX_FILES = 1000;
const MAX_COMMAND = 4000;

/** A checkpoint's copy, to be saved in place of what is there now. */
interface Stored {
  version?: Version | undefined;
}

/** Something to save. `kept` are the commits that stay, whose objects need no copy. */
export type Item =
  | (Omit<SavedFile, "copy"> & Stored)
  | (Omit<SavedStaged, "copy" | "root"> & Stored & { repository: Repository })
  | CommitsItem;
type CommitsItem = Omit<SavedCommits, "copy" | "gitDir"> & {
  repository: Repository;
  kept: string[];
};

export interface SaveRequest extends Pick<Save, "command" | "kind" | "folders" | "isSettled"> {
  /** The project's root. Copies of its files have their paths from there. */
  root: string;
  /** If these cannot all be saved, nothing is. */
  needed: readonly Item[];
  /** These items are saved as far as there is room. */
  optional: readonly Item[];
}

export function itemKey(item: Item | SavedItem): string {
  return `${item.kind} ${"path" in item ? item.path : `${item.name} ${item.commit}`}`;
}

/** The limit that these items are over, as far as is known before saving them. */
export function excessOf(items: Item[]): string | undefined {
  if (items.length > MAX_FILES) return "over 1,000 files";
  const bytes = items.reduce((sum, item) => sum + sizeOf(item), 0);
  return bytes > MAX_BYTES ? "over 100 MB" : undefined;
}

function sizeOf(item: Item): number {
  return item.kind === "file" ? (statsOf(item.path)?.size ?? 0) : 0;
}

/** Nothing if there was nothing to save. With `earlier`, that save is added to. */
export function makeSave(user: User, request: SaveRequest, earlier?: Save): Save | undefined {
  const { root, needed, optional, ...facts } = request;
  const all = [...needed, ...optional];
  if (all.length === 0) return undefined;
  const project = projectOf(root, user.home);
  const save: Save = {
    ...(earlier ?? { ...startSave(user), bytes: 0, items: [] }),
    ...facts,
    time: new Date().toISOString(),
    project,
    identity: identityOf(project),
    command: redact(request.command.slice(0, 2 * MAX_COMMAND)).slice(0, MAX_COMMAND),
    folders: {
      ...unusualFolders(all.flatMap((item) => ("path" in item ? item.path : []))),
      ...earlier?.folders,
      ...request.folders,
    },
  };
  const present = new Set(save.items.map(itemKey));
  const add = adder(user, save, root, all);
  try {
    all.forEach((item, index) => {
      try {
        if (!present.has(itemKey(item))) add(item);
      } catch (error) {
        if (index < needed.length) throw error;
      }
    });
    if (save.items.length > 0) writeRecord(save);
  } catch (error) {
    if (!earlier) deleteSave(save);
    throw error instanceof TooMuch ? error : new Error(`no copy was saved: ${errorMessage(error)}`);
  }
  if (save.items.length > 0) return save;
  deleteSave(save);
  return undefined;
}

function adder(user: User, save: Save, root: string, all: Item[]): (item: Item) => void {
  const linked = new Set<string>();
  const packs = new Map<string, string>();

  /** A checkpoint's copy takes no more room, so no limit holds for it. */
  function makeRoom(bytes: number): void {
    if (save.items.length >= MAX_FILES) throw new TooMuch("over 1,000 files");
    if (save.bytes + bytes > MAX_BYTES) throw new TooMuch("over 100 MB");
  }

  function put(copy: string, version: Version): string {
    const path = join(save.folder, copy);
    mkdirSync(onDisk(dirname(path)), { recursive: true });
    linkCopy(user, version, path, linked.has(version.copy));
    linked.add(version.copy);
    save.bytes += version.size;
    return copy;
  }

  /** git only reads here: the pack goes to its output. One pack serves all of a repository's refs. */
  function packOf({ repository, kept }: CommitsItem): string {
    const { commonDir } = repository;
    const tips = all.flatMap((item) =>
      "commit" in item && item.repository.commonDir === commonDir ? item.commit : [],
    );
    const copy =
      packs.get(commonDir) ??
      put(
        `commits/${save.items.length}.pack`,
        fromGit(
          repository,
          ["pack-objects", "--revs", "--stdout", "--quiet"],
          revisionRange(tips, kept),
        ),
      );
    packs.set(commonDir, copy);
    return copy;
  }

  function fromGit(repository: Repository, args: string[], input = ""): Version {
    const content = repository.bytes(args, { input });
    if (!content) throw new Error(`git cannot read an object in ${repository.root}`);
    makeRoom(content.length);
    return storeContent(user, content);
  }

  function savedForm(item: Item): SavedItem {
    if (!("path" in item)) {
      const { kind, name, commit, repository } = item;
      return { kind, name, commit, gitDir: repository.commonDir, copy: packOf(item) };
    }
    const { path } = item;
    const inProject = pathBelow(root, path);
    const own = inProject ?? `outside/${path.replace(/^\/+|^([a-z]):/i, "$1")}`;
    if (item.kind === "file") {
      const { version, ...facts } = item;
      if (!version) makeRoom(sizeOf(item));
      return {
        ...facts,
        copy: put(inProject ? `files/${own}` : own, version ?? storeFile(user, path)),
      };
    }
    const {
      blob,
      mode,
      repository,
      version = fromGit(repository, ["cat-file", "blob", blob]),
    } = item;
    return {
      kind: "staged",
      path,
      root: repository.root,
      blob,
      mode,
      copy: put(`staged/${own}`, version),
    };
  }

  return (item) => void save.items.push(savedForm(item));
}

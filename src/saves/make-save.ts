import {
  constants,
  copyFileSync,
  mkdirSync,
  readlinkSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { pathBelow } from "../base/bases.ts";
import { errorMessage } from "../base/errors.ts";
import { onDisk } from "../base/file-names.ts";
import { statsOf } from "../base/files.ts";
import { projectOf, type User } from "../base/state-folder.ts";
import { redact } from "../secrets/redaction/index.ts";
import { revisionRange } from "./git/history.ts";
import { MAX_BYTES, type Repository, TooMuch } from "./git/repository.ts";
import {
  deleteSave,
  type Save,
  type SavedCommits,
  type SavedFile,
  type SavedItem,
  type SavedStaged,
  startSave,
  writeRecord,
} from "./store.ts";

export const MAX_FILES = 1000;
const MAX_COMMAND = 4000;

/** Something to save. `kept` are the commits that stay, whose objects need no copy. */
export type Item =
  | Omit<SavedFile, "copy">
  | (Omit<SavedStaged, "copy" | "root"> & { repository: Repository })
  | (Omit<SavedCommits, "copy" | "gitDir"> & { repository: Repository; kept: string[] });

export interface SaveRequest {
  /** The project's root. Copies of its files have their paths from there. */
  root: string;
  command: string;
  kind: Save["kind"];
  /** If these cannot all be saved, nothing is. */
  needed: Item[];
  /** These are saved as far as there is room. */
  optional: Item[];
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

/** Nothing if there was nothing to save. */
export function makeSave(user: User, request: SaveRequest): Save | undefined {
  const { root, kind, needed, optional } = request;
  if (needed.length + optional.length === 0) return undefined;
  const save: Save = {
    ...startSave(user),
    time: new Date().toISOString(),
    project: projectOf(root, user.home),
    command: redact(request.command.slice(0, 2 * MAX_COMMAND)).slice(0, MAX_COMMAND),
    kind,
    bytes: 0,
    items: [],
  };
  try {
    [...needed, ...optional].forEach((item, index) => {
      try {
        addTo(save, item, root);
      } catch (error) {
        if (index < needed.length) throw error;
      }
    });
    if (save.items.length > 0) writeRecord(save);
  } catch (error) {
    deleteSave(save);
    throw error instanceof TooMuch ? error : new Error(`no copy was saved: ${errorMessage(error)}`);
  }
  if (save.items.length > 0) return save;
  deleteSave(save);
  return undefined;
}

function addTo(save: Save, item: Item, root: string): void {
  if (save.items.length >= MAX_FILES) throw new TooMuch("over 1,000 files");
  const content = item.kind === "file" ? undefined : contentOf(item);
  const bytes = save.bytes + (content?.length ?? sizeOf(item));
  if (bytes > MAX_BYTES) throw new TooMuch("over 100 MB");

  const saved = savedForm(item, root, save.items.length);
  const copy = join(save.folder, saved.copy);
  mkdirSync(onDisk(dirname(copy)), { recursive: true });
  if (item.kind === "file") copyAsItIs(item.path, copy);
  else writeFileSync(onDisk(copy), content ?? "");
  save.items.push(saved);
  save.bytes = bytes;
}

function savedForm(item: Item, root: string, number: number): SavedItem {
  if (!("path" in item)) {
    const { kind, name, commit, repository } = item;
    return { kind, name, commit, gitDir: repository.commonDir, copy: `commits/${number}.pack` };
  }
  const { path } = item;
  const inProject = pathBelow(root, path);
  const own = inProject ?? `outside/${path.replace(/^\/+|^([a-z]):/i, "$1")}`;
  if (item.kind === "file") return { ...item, copy: inProject ? `files/${own}` : own };
  const { blob, mode, repository } = item;
  return { kind: "staged", path, root: repository.root, blob, mode, copy: `staged/${own}` };
}

/** From git, which only reads here: the pack goes to its output. */
function contentOf(item: Exclude<Item, { kind: "file" }>): Buffer {
  const content =
    item.kind === "staged"
      ? item.repository.bytes(["cat-file", "blob", item.blob])
      : item.repository.bytes(["pack-objects", "--revs", "--stdout", "--quiet"], {
          input: revisionRange([item.commit], item.kept),
        });
  if (!content) throw new Error(`git cannot read an object in ${item.repository.root}`);
  return content;
}

/** A file keeps its mode, and a link stays a link. */
export function copyAsItIs(from: string, to: string): void {
  if (statsOf(from)?.isSymbolicLink()) symlinkSync(readlinkSync(onDisk(from)), onDisk(to));
  else copyFileSync(onDisk(from), onDisk(to), constants.COPYFILE_FICLONE);
}

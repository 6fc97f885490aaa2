import { accessSync, constants } from "node:fs";
import { attempt, errorCode } from "../../base/errors.ts";
import { onDisk } from "../../base/file-names.ts";
import { statsOf } from "../../base/files.ts";
import type { User } from "../../base/state-folder.ts";
import type { Version } from "../copies.ts";
import { hashAt, hashIn, isStored, storeContent, storeFile, unusualFolders } from "../copies.ts";
import { readBlobs } from "../git/history.ts";
import type { Repository } from "../git/repository.ts";
import { hasLog } from "../sqlite.ts";
import type { Coverage, FileState } from "./coverage.ts";
import { surveyWork } from "./coverage.ts";
import type { Refs } from "./refs.ts";
import { currentRefs, stampOf } from "./refs.ts";

// A checkpoint: all the work in a project at one moment, as names of copies.

/** Copying stops when less time than this is left. The next checkpoint goes on from there. */
const RESERVE_MS = 1500;

/** Whose work a file holds. The agent's is what it has typed, and a program's is output. */
export type Author = "person" | "agent" | "program";

export interface Entry extends Version {
  state: FileState;
  /** While the file's stamp is the same, it is not read again. */
  stamp: string;
  author: Author;
}

interface StagedEntry extends Version {
  blob: string;
  mode: string;
  /** Of its repository. */
  root: string;
}

export interface Checkpoint {
  root: string;
  /** By absolute path. */
  files: Record<string, Entry>;
  staged: Record<string, StagedEntry>;
  /** By the root of each repository. */
  refs: Record<string, Refs>;
  folders: Record<string, number>;
}

export interface Taken {
  checkpoint: Checkpoint;
  repositories: Repository[];
  leftOut: string[];
}

/** Copies only what has changed since `earlier`. With `only`, all other files stay as they were there. */
export function takeCheckpoint(
  coverage: Coverage,
  earlier: Checkpoint | undefined,
  only?: string[],
): Taken {
  const { files: found, staged: inIndex, repositories, leftOut } = surveyWork(coverage, only);
  const others = <Each>(entries: Record<string, Each> = {}): Record<string, Each> =>
    Object.fromEntries(Object.entries(entries).filter(([path]) => only && !only.includes(path)));
  const [files, staged] = [others(earlier?.files), others(earlier?.staged)];
  const hasTime = (): boolean => coverage.timeLeft() > RESERVE_MS;

  for (const { path, state, stats, log } of found) {
    const [known, stamp] = [earlier?.files[path], stampOf(stats) + stampOf(log)];
    const isSame = known?.stamp === stamp && isStored(coverage, known);
    const version = isSame ? known : hasTime() && storeIfReadable(coverage, path);
    if (version) files[path] = { ...version, state, stamp, author: known?.author ?? "person" };
    else leftOut.push(path);
  }
  for (const { path, blob, mode, repository } of inIndex) {
    const known = earlier?.staged[path];
    const content =
      known?.blob === blob && isStored(coverage, known)
        ? known
        : hasTime() && readBlobs(repository, [blob])[0];
    const version = Buffer.isBuffer(content) ? storeContent(coverage, content) : content;
    if (version) staged[path] = { ...version, blob, mode, root: repository.root };
  }

  const refs = { ...(only && earlier?.refs) };
  for (const each of repositories) refs[each.root] = currentRefs(each, earlier?.refs[each.root]);
  const folders = {
    ...(only && earlier?.folders),
    ...unusualFolders(found.map(({ path }) => path)),
  };
  return {
    checkpoint: { root: coverage.root, files, staged, refs, folders },
    repositories,
    leftOut,
  };
}

/** A file may be another user's, or gone by now. Any other failure is the store's, and ends the checkpoint. */
function storeIfReadable(user: User, path: string): Version | undefined {
  try {
    return storeFile(user, path);
  } catch (error) {
    if (attempt(() => [accessSync(onDisk(path), constants.R_OK)]) && errorCode(error) !== "EBUSY")
      throw error;
    return undefined;
  }
}

/** Whether a file is still as a checkpoint has it. */
export function isUnchanged(path: string, entry: Version & { stamp?: string }): boolean {
  const stats = statsOf(path);
  if (hasLog(path)) return hashAt(path) === hashIn(entry);
  if (stats?.size !== entry.size) return false;
  return stampOf(stats) === entry.stamp || hashAt(path) === hashIn(entry);
}

/** The versions in one checkpoint that the next no longer has. */
export function replaced(before: Checkpoint, after: Checkpoint): [path: string, entry: Entry][] {
  return Object.entries(before.files).filter(
    ([path, entry]) => after.files[path]?.copy !== entry.copy,
  );
}

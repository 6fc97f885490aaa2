import { basename, join } from "node:path";
import { readIfAble, statsOf, writeWhole } from "../../base/files.ts";
import { isObject, parseObject } from "../../base/json.ts";
import { appendLine, readLines } from "../../base/json-lines.ts";
import { sha256 } from "../../base/sha256.ts";
import type { User } from "../../base/state-folder.ts";
import { discard, personalFiles, personalFolder, stateFolder } from "../../base/state-folder.ts";
import type { Version } from "../copies.ts";
import type { Prediction } from "./authors.ts";
import type { Checkpoint } from "./checkpoint.ts";

// What is kept of checkpoints: each session's latest, the calls that are open, and the versions that
// files had before. Each hook writes files of its own, or appends, so none needs a lock.

export const CHECKPOINTS = "checkpoints";
export const CALLS = "calls";

/** A call whose effects have not been looked at yet, or whose job is still running. */
export interface OpenCall extends Prediction {
  session: string;
  id: string;
  root: string;
  /** The call's programs, or its tool. */
  command: string;
  /** For an edit tool, its files. */
  only?: string[] | undefined;
  /** The id of the save that was made before it ran. */
  save?: string | undefined;
  /** The processes that it has left running. */
  jobs?: {
    pid: number;
    started: string | undefined;
    host: string | undefined;
    tty: string | undefined;
  }[];
  /** The call's end never came, and nothing of it runs. It is kept in case it ran beside other calls. */
  isOverdue?: boolean;
}

/** A version that a file no longer has. */
export interface PastVersion extends Version {
  path: string;
  /** When it was replaced, in milliseconds since 1970. */
  time: number;
  /** The session during whose call that happened. */
  by?: string | undefined;
}

function shortHash(text: string): string {
  return sha256(text).slice(0, 16);
}

export function partOf(root: string): string {
  return join(CHECKPOINTS, shortHash(root));
}

function checkpointFile(user: User, root: string, session: string): string {
  return join(stateFolder(user), partOf(root), `session-${shortHash(session)}.json`);
}

/** Newest first. */
export function checkpointFiles(user: User, part: string): string[] {
  const timeOf = (file: string): number => statsOf(file)?.mtimeMs ?? 0;
  const files = personalFiles(user, part).filter((file) => /session-\w+\.json$/.test(file));
  return files.sort((a, b) => timeOf(b) - timeOf(a));
}

export function readCheckpointFile(file: string | undefined): Checkpoint | undefined {
  const record = file === undefined ? undefined : parseObject(readIfAble(file));
  const isWhole = [record?.files, record?.staged, record?.refs, record?.folders].every(isObject);
  return isWhole ? (record as unknown as Checkpoint) : undefined;
}

export function readCheckpoint(user: User, root: string, session: string): Checkpoint | undefined {
  return readCheckpointFile(checkpointFile(user, root, session));
}

/** Whichever session took it. */
export function latestCheckpoint(user: User, root: string): Checkpoint | undefined {
  return readCheckpointFile(checkpointFiles(user, partOf(root))[0]);
}

export function tookLatest(user: User, root: string, session: string): boolean {
  return checkpointFiles(user, partOf(root))[0] === checkpointFile(user, root, session);
}

export function writeCheckpoint(user: User, session: string, checkpoint: Checkpoint): void {
  personalFolder(user, partOf(checkpoint.root));
  writeWhole(checkpointFile(user, checkpoint.root, session), JSON.stringify(checkpoint));
}

function callFile(user: User, { session, id }: OpenCall): string {
  return join(stateFolder(user), CALLS, `${shortHash(session)}-${shortHash(id)}.json`);
}

/** The open calls of one session, or of all. Oldest first. */
export function openCalls(user: User, session?: string): OpenCall[] {
  const prefix = session === undefined ? "" : shortHash(session);
  const calls = personalFiles(user, CALLS)
    .filter((file) => basename(file).startsWith(prefix) && file.endsWith(".json"))
    .map((file) => parseObject(readIfAble(file)))
    .filter((call) => Array.isArray(call?.named)) as unknown as OpenCall[];
  return calls.sort((a, b) => a.since - b.since);
}

export function writeCall(user: User, call: OpenCall): void {
  personalFolder(user, CALLS);
  writeWhole(callFile(user, call), JSON.stringify(call));
}

export function closeCall(user: User, call: OpenCall): void {
  discard(callFile(user, call));
}

export function noteVersions(user: User, root: string, versions: PastVersion[]): void {
  if (versions.length === 0) return;
  appendLine(join(personalFolder(user, partOf(root)), "versions.jsonl"), ...versions);
}

/** Newest first. */
export function pastVersions(user: User, part: string): PastVersion[] {
  const lines = readLines(join(stateFolder(user), part, "versions.jsonl"));
  return (
    lines.filter(
      ({ path, copy }) => typeof path === "string" && typeof copy === "string",
    ) as unknown as PastVersion[]
  ).reverse();
}

export function keepOnlyVersions(user: User, part: string, versions: PastVersion[]): void {
  const lines = versions.map((version) => JSON.stringify(version)).reverse();
  writeWhole(join(stateFolder(user), part, "versions.jsonl"), lines.join("\n"));
}

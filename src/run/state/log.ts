import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { appendLine, readLines } from "../../base/json-lines.ts";
import { discard, personalFiles, personalFolder, type User } from "../../base/state-folder.ts";

// The decision log is a row of small files, named by day and number. None is ever rewritten or
// renamed, so parallel sessions need no lock, and old entries go by deleting whole files.

const PART = "log";
const FILE_NAME = /^\d{4}-\d\d-\d\d\.\d{6}\.jsonl$/;
const FILE_BYTES = 256 * 1024;
const MAX_FILES = 40;
const MAX_AGE_MS = 30 * 24 * 60 * 60_000;

/** What a hook says about something that it did. */
export interface Decision {
  verdict: "deny" | "ask" | "allow" | "save" | "block" | "failure" | "leak";
  reason: string;
  /** For a save, what `hookkit undo` takes. Otherwise the id comes from the call. */
  id?: string;
}

export interface LogEntry extends Required<Decision> {
  time: string;
  agent: string;
  /** Where several objected, the first. */
  recipe: string;
  recipes?: string[];
  project: string;
  cwd: string;
  session?: string | undefined;
  command?: string;
  path?: string;
  /** The call's key, if `hookkit allow` can let it through. */
  key?: string | undefined;
}

function logFiles(user: User): string[] {
  return personalFiles(user, PART).filter((file) => FILE_NAME.test(basename(file)));
}

export function appendToLog(user: User, entry: LogEntry): void {
  const folder = personalFolder(user, PART);
  const files = logFiles(user);
  const day = entry.time.slice(0, 10);
  const latest = files.filter((file) => basename(file).startsWith(day)).at(-1);
  const size = latest ? (statSync(latest, { throwIfNoEntry: false })?.size ?? 0) : 0;
  const number = Number(basename(latest ?? "").split(".")[1] ?? 0) + (size < FILE_BYTES ? 0 : 1);
  const file = join(folder, `${day}.${String(number).padStart(6, "0")}.jsonl`);
  appendLine(file, entry);

  const others = files.filter((other) => other !== file);
  const oldest = oldestKept();
  others.forEach((other, index) => {
    if (others.length - index >= MAX_FILES || basename(other) < oldest) discard(other);
  });
}

/** Newest first. */
export function readLog(user: User): LogEntry[] {
  const oldest = oldestKept();
  const texts = ["id", "time", "agent", "recipe", "verdict", "project", "cwd", "reason"];
  const entries = logFiles(user)
    .filter((file) => basename(file) >= oldest)
    .flatMap(readLines)
    .filter((line) => texts.every((field) => typeof line[field] === "string"));
  return (entries as unknown as LogEntry[])
    .reverse()
    .sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
}

function oldestKept(): string {
  return new Date(Date.now() - MAX_AGE_MS).toISOString().slice(0, 10);
}

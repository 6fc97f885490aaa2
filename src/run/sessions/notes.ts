import { rmSync } from "node:fs";
import { basename, join } from "node:path";
import { attempt } from "../../base/errors.ts";
import { readIfAble, writeWhole } from "../../base/files.ts";
import type { User } from "../../base/state-folder.ts";
import { DAY_MS, discardOld, personalFiles, personalFolder } from "../../base/state-folder.ts";
import { sessionFile } from "./session.ts";

// The notes from `hookkit send` that wait for a session's next hook, one file each.

const PART = "notes";

/** What a hook can give the model at once. */
export const MAX_NOTE_LENGTH = 9000;

interface Addressee {
  agent: string;
  id: string;
}

function prefixOf(user: User, { agent, id }: Addressee): string {
  return `${basename(sessionFile(user, agent, id), ".json")}-`;
}

export function leaveNote(user: User, session: Addressee, text: string): void {
  const folder = personalFolder(user, PART);
  discardOld(folder, 7 * DAY_MS);
  writeWhole(join(folder, `${prefixOf(user, session)}${Date.now()}-${process.pid}.txt`), text);
}

/** Their files, oldest first. */
export function waitingNotes(user: User, session: Addressee): string[] {
  const prefix = prefixOf(user, session);
  return personalFiles(user, PART)
    .filter((file) => basename(file).startsWith(prefix) && file.endsWith(".txt"))
    .sort();
}

/** Takes as many as fit. Of two hooks that try at once, only one can delete a note, and that one has it. */
export function takeNotes(user: User, session: Addressee): string | undefined {
  const notes: string[] = [];
  for (const file of waitingNotes(user, session)) {
    const text = readIfAble(file) ?? "";
    if (notes.length > 0 && [...notes, text].join("\n\n").length > MAX_NOTE_LENGTH) break;
    if (attempt(() => [rmSync(file)])) notes.push(text);
  }
  return notes.length > 0 ? `A note from the user:\n${notes.join("\n\n")}` : undefined;
}

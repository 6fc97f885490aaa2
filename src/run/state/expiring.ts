import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { readIfAble } from "../../base/files.ts";
import { discard, personalFiles, personalFolder, type User } from "../../base/state-folder.ts";

// A pause or a permission is a file whose name says what it is about and when it ends. It needs no
// lock. Its text starts with its name too, since guards do not notice every way to make an empty file.

export interface Expiring {
  file: string;
  topic: string;
  /** In milliseconds since 1970. */
  until: number;
}

/** The pauses or permissions that have not ended. The others are deleted. */
export function stillValid(user: User, part: string): Expiring[] {
  return personalFiles(user, part).flatMap((file) => {
    const [, topic, until] = /^(.+)\.(\d{1,15})$/.exec(basename(file)) ?? [];
    if (topic === undefined) return [];
    if (Number(until) <= Date.now()) discard(file);
    else if (readIfAble(file)?.startsWith(basename(file))) {
      return { file, topic, until: Number(until) };
    }
    return [];
  });
}

/** Starts one, in place of any earlier one on its topic. */
export function renew(user: User, part: string, topic: string, until: number): void {
  const file = join(personalFolder(user, part), `${topic}.${until}`);
  writeFileSync(file, basename(file), { mode: 0o600 });
  for (const other of stillValid(user, part)) {
    if (other.topic === topic && other.file !== file) discard(other.file);
  }
}

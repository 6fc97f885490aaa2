import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { lock as takeLock } from "proper-lockfile";
import { errorCode } from "../base/errors.ts";
import { privateFolder } from "../base/private-folder.ts";
import { systemReason } from "../base/read-file.ts";
import { Refusal } from "../base/refusal.ts";

// How long the lock of a killed run holds up the next one.
const STALE_MS = 5000;
const PATIENCE_MS = 30_000;

/** One lock for each user, outside every project: sites may share a file through a link. */
export async function lock(): Promise<() => Promise<void>> {
  // The library's own retries take a full disk for a lock that is held.
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; ) {
    try {
      return await takeLock(join(privateFolder(), "install"), {
        realpath: false,
        stale: STALE_MS,
        // The comparison before each rename still protects a run that has lost its lock.
        onCompromised: () => {},
      });
    } catch (error) {
      if (errorCode(error) !== "ELOCKED") {
        throw new Refusal(`Cannot take the lock in the temp folder: ${systemReason(error)}.`);
      }
    }
    await setTimeout(20 + Math.random() * 80);
  }
  throw new Refusal("Another hookkit is still writing. Try again.");
}

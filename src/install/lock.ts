import { join } from "node:path";
import lockfile from "proper-lockfile";
import { errorCode } from "../base/errors.ts";
import { privateFolder } from "../base/private-folder.ts";
import { systemReason } from "../base/read-file.ts";
import { Refusal } from "../base/refusal.ts";

// How long the lock of a killed run holds up the next one.
const STALE_MS = 5000;

/** One lock for each user, outside every project: sites may share a file through a link. */
export async function lock(): Promise<() => Promise<void>> {
  try {
    return await lockfile.lock(join(privateFolder(), "install"), {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: 300, minTimeout: 20, maxTimeout: 100, randomize: true },
      // The comparison before each rename still protects a run that has lost its lock.
      onCompromised: () => {},
    });
  } catch (error) {
    if (errorCode(error) === "ELOCKED") {
      throw new Refusal("Another hookkit is still writing. Try again.");
    }
    throw new Refusal(`Cannot take the lock in the temp folder: ${systemReason(error)}.`);
  }
}

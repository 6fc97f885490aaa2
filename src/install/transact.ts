import { join } from "node:path";
import { setTimeout } from "node:timers/promises";

import { errorCode, Refusal } from "../base/errors.ts";
import { systemReason } from "../base/read-file.ts";
import { privateFolder } from "../base/state-folder.ts";
import { applyPlan, Overtaken } from "./plan/apply.ts";
import type { Plan } from "./plan/plan.ts";

// How long the lock of a killed run holds up the next one.
const STALE_MS = 5000;
const PATIENCE_MS = 30_000;

/** One lock for each user, outside every project: sites may share a file through a link. */
async function lock(): Promise<() => Promise<void>> {
  // The library sets signal handlers as it loads, which a dry run can do without.
  const { lock: takeLock } = await import("proper-lockfile");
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

const ATTEMPTS = 5;

/** Plans and applies under a lock, planning afresh if a file changes meanwhile. A dry run only plans. */
export async function transact(makePlan: () => Plan, dryRun: boolean): Promise<Plan> {
  if (dryRun) return makePlan();
  const release = await lock();
  try {
    for (let attempt = 1; ; attempt += 1) {
      const plan = makePlan();
      try {
        applyPlan(plan);
        return plan;
      } catch (error) {
        if (!(error instanceof Overtaken)) throw error;
        if (attempt === ATTEMPTS) {
          throw new Refusal(`${error.message} keeps changing. Try again in a moment.`);
        }
      }
    }
  } finally {
    await release().catch(() => {});
  }
}

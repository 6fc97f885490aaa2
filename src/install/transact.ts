import { join } from "node:path";
import { errorCode } from "../runtime/errors.ts";
import { privateFolder } from "../runtime/private-folder.ts";
import { systemReason } from "../settings/read-file.ts";
import { Refusal } from "../settings/refusal.ts";
import { applyPlan, Overtaken } from "./apply.ts";
import type { Plan } from "./plan.ts";

const ATTEMPTS = 5;
// How long the lock of a killed run holds up the next one.
const STALE_MS = 5000;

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
        if (attempt === ATTEMPTS)
          throw new Refusal(`${error.message} keeps changing. Try again in a moment.`);
      }
    }
  } finally {
    await release().catch(() => {});
  }
}

/** One lock for each user, outside every project: sites may share a file through a link. */
async function lock(): Promise<() => Promise<void>> {
  const { default: lockfile } = await import("proper-lockfile");
  try {
    return await lockfile.lock(join(privateFolder(), "install"), {
      realpath: false,
      stale: STALE_MS,
      retries: { retries: 300, minTimeout: 20, maxTimeout: 100, randomize: true },
      // The comparison before each rename still protects a run that has lost its lock.
      onCompromised: () => {},
    });
  } catch (error) {
    if (errorCode(error) === "ELOCKED")
      throw new Refusal("Another hookkit is still writing. Try again.");
    throw new Refusal(`Cannot take the lock in the temp folder: ${systemReason(error)}.`);
  }
}

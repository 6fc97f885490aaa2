import { Refusal } from "../base/refusal.ts";
import { applyPlan, Overtaken } from "./plan/apply.ts";
import type { Plan } from "./plan/plan.ts";

const ATTEMPTS = 5;

/** Plans and applies under a lock, planning afresh if a file changes meanwhile. A dry run only plans. */
export async function transact(makePlan: () => Plan, dryRun: boolean): Promise<Plan> {
  if (dryRun) return makePlan();
  const release = await (await import("./lock.ts")).lock();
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

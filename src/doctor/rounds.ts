import type { Plan } from "../install/plan/plan.ts";
import { transact } from "../install/transact.ts";
import type { Workspace } from "../settings/workspace.ts";
import { type Examination, examine } from "./examine.ts";
import { planRepairs } from "./repair.ts";
import type { Subject } from "./rule.ts";
import { type DoctorOptions, readSubject } from "./subject.ts";

// One repair can uncover another: under a misspelled event, nothing is checked.
const MAX_ROUNDS = 4;

/** How things stand once nothing more is to be repaired. */
export interface LastRound {
  subject: Subject;
  examination: Examination;
  /** What a dry run would have changed first. */
  plan: Plan;
  /** The files that were changed on the way. */
  fixed: Set<string>;
}

export async function examineAndRepair(
  workspace: Workspace,
  inquiry: DoctorOptions,
  { fix = false, dryRun = false }: { fix?: boolean; dryRun?: boolean },
): Promise<LastRound> {
  const fixed = new Set<string>();
  for (let round = 1; ; round += 1) {
    const subject = await readSubject(workspace, inquiry);
    const examination = await examine(subject);
    const wanted = fix && round <= MAX_ROUNDS ? examination.findings : [];
    const repairs = wanted.flatMap(({ repair }) => repair ?? []);
    const plan = await transact(
      () => planRepairs(subject, repairs),
      dryRun || repairs.length === 0,
    );
    if (dryRun || plan.files.length === 0) return { subject, examination, plan, fixed };
    for (const { path } of plan.files) fixed.add(path);
  }
}

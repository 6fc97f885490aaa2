import { basesOf, defineGuardHook, type Objection, quoted } from "../../src/api.ts";
import type { Change } from "../../src/shell/index.ts";
import { offenceOf } from "./judge.ts";
import { type Protection, protectedBy } from "./protection.ts";
import { protectFiles } from "./recipe.ts";
import { objectionToEdit } from "./settings-edit.ts";

export default defineGuardHook(protectFiles, {
  judge(call, context) {
    // One call may reach into a worktree and into the project where the session started.
    const byRoot = new Map<string, Protection>();
    for (const change of context.analysis.changes) {
      const root = context.root(change.path);
      const protection =
        byRoot.get(root) ?? protectedBy(call, context, basesOf(context, change.path));
      byRoot.set(root, protection);

      const objection =
        objectionToPath(change, protection) ??
        (call.kind === "edit" ? objectionToEdit(call, change, protection) : undefined);
      if (objection) return objection;
    }
    return undefined;
  },
});

function objectionToPath(change: Change, protection: Protection): Objection | undefined {
  const offence = offenceOf(change, protection);
  if (!offence) return undefined;
  const actor = change.source ? quoted(change.source) : "this edit";
  const { what, instead } = offence.rule;
  return { offence: `${actor} would ${change.action} ${quoted(offence.path)}, ${what}.`, instead };
}

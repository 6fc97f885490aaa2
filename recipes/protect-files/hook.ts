import { basesOf, defineGuardHook, quoted } from "../../src/runtime/index.ts";
import { offenceOf } from "./judge.ts";
import { type Protection, protectedBy } from "./protection.ts";
import { protectFiles } from "./recipe.ts";

export default defineGuardHook(protectFiles, {
  judge(_call, context) {
    // One call may reach into a worktree and into the project where the session started.
    const byRoot = new Map<string, Protection>();
    for (const change of context.analysis.changes) {
      const root = context.root(change.path);
      const protection = byRoot.get(root) ?? protectedBy(context, basesOf(context, change.path));
      byRoot.set(root, protection);

      const offence = offenceOf(change, protection);
      if (!offence) continue;
      const actor = change.source ? quoted(change.source) : "this edit";
      const { what, instead } = offence.rule;
      return {
        offence: `${actor} would ${change.action} ${quoted(offence.path)}, ${what}.`,
        instead,
      };
    }
    return undefined;
  },
});

import { forwardSlashes } from "../../src/base/paths.ts";
import { analyseCommand, editChanges } from "../../src/runtime/command.ts";
import { basesOf, objection, quoted } from "../../src/runtime/guard.ts";
import { runHook } from "../../src/runtime/hook.ts";
import { judge } from "./judge.ts";
import { protectFiles } from "./recipe.ts";
import { HOOKKIT_FILE } from "./rules.ts";
import { changesAGuard } from "./tampering.ts";

runHook(protectFiles, (context) => {
  const { protect, allow, ask } = context.options;
  const { runs, changes: byShell } = analyseCommand(context);
  const tampering = runs.find(changesAGuard);
  if (tampering) {
    const offence = `protect-files: ${quoted(tampering.source)} would remove or change a guard.`;
    return objection(ask, offence, HOOKKIT_FILE.instead);
  }

  const changes = [...editChanges(context), ...byShell];
  const policy = { protect, allow, ownFolder: forwardSlashes(__dirname) };
  const judges = new Map<string, ReturnType<typeof judge>>();
  for (const change of changes) {
    const root = context.root(change.path);
    const offenceOf =
      judges.get(root) ?? judge(policy, basesOf(context, change.path), context.lookup);
    judges.set(root, offenceOf);
    const offence = offenceOf(change);
    if (!offence) continue;
    const actor = change.source ? quoted(change.source) : "this edit";
    const deed = `${actor} would ${change.action} ${quoted(offence.path)}`;
    return objection(ask, `protect-files: ${deed}, ${offence.rule.what}.`, offence.rule.instead);
  }
  return undefined;
});

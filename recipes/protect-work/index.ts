import type { OtherCall, RecipeAnswer, ShellCall } from "../../src/api.ts";
import { defineRecipe, startOf } from "../../src/api.ts";
import { currentBranch, findGitTree, shellWord } from "../../src/base/index.ts";

import { analyse } from "../../src/shell/index.ts";
import { followLine } from "./line.ts";
import { startAssessment } from "./losses/assessment.ts";
import { lossesOf } from "./losses/refs.ts";
import { saveWhatFits } from "./losses/save.ts";
import type { WorkContext } from "./options.ts";
import { OPTIONS } from "./options.ts";
import { isReadOnly } from "./read-only.ts";
import { noteSessionStart } from "./session-start.ts";
import { verdictOn } from "./verdict.ts";
import { afterCall, beforeCall, betweenTurns, keepsCopies } from "./watch.ts";

// protect-work has two layers.
//
// The guard reads a shell command before it runs. line.ts follows its steps, and losses/ and git/
// note in an Assessment which work each would destroy. Work is what exists nowhere else: survey.ts
// finds it. verdict.ts then denies a sweep, such as `git reset --hard`, and saves a copy of what is
// deleted by name.
//
// Checkpoints cover what no analysis can read. watch.ts takes one around each call, and tells of
// work that is gone afterwards. The store and `undo` are in src/saves/.

const TOOLS = ["shell", "edit", "other"] as const;

export default defineRecipe({
  name: "protect-work",
  summary: "Stops commands that destroy work, and undoes other losses",
  scope: "project",
  options: OPTIONS,
  // Any other denial depends on what is in the repository.
  examples: { deny: [{ bash: "git push --force" }], pass: [{ bash: "git status" }] },
  on: () => ({
    before: TOOLS,
    after: TOOLS,
    failuresToo: true,
    sessionStart: true,
    prompt: true,
    stop: true,
  }),
  before: {
    any(call, context) {
      if (call.kind === "other" && call.discardsWorktree) return saveWorktree(call, context);
      if (isReadOnly(call, context.analysis)) return undefined;
      const assessment = call.kind === "shell" ? startAssessment(call, context) : undefined;
      if (assessment) followLine(assessment.call.command, context.analysis, assessment);
      return {
        ...(assessment && verdictOn(assessment)),
        ...observing(context, () => beforeCall(call, context, assessment?.saved)),
      };
    },
  },
  after: { any: (call, context) => observing(context, () => afterCall(call, context)) },
  sessionStart: (event, context) =>
    observing(context, () => {
      if (event.session) noteSessionStart(context, event.session);
      return betweenTurns(event, context);
    }),
  prompt: (event, context) => observing(context, () => betweenTurns(event, context)),
  // The notice must come even if another recipe sends the agent back to work.
  stop: (event, context) => observing(context, () => betweenTurns(event, context)).observe?.(),
});

/** The agent's own tool has asked the user already, so nothing is denied. All is saved. */
function saveWorktree(call: OtherCall, context: WorkContext): RecipeAnswer | undefined {
  const tree = findGitTree(context.root);
  if (!tree?.main) return undefined;
  const command = `git worktree remove --force ${shellWord(tree.root)}; git branch -D ${shellWord(currentBranch(tree) ?? "")}`;
  const same: ShellCall = { ...call, kind: "shell", command, dialect: "posix", cwd: tree.main };
  const assessment = startAssessment(same, { ...context, root: tree.main, cwd: tree.main });
  followLine(command, analyse(command, startOf(same, context)), assessment);
  return { act: () => ({ notice: saveWhatFits(lossesOf(assessment), assessment) }) };
}

function observing(context: WorkContext, observe: RecipeAnswer["observe"]): RecipeAnswer {
  return keepsCopies(context) ? { observe } : {};
}

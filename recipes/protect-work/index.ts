import type { OtherCall, RecipeAnswer, ShellCall } from "../../src/api.ts";
import { defineRecipe, startOf } from "../../src/api.ts";
import { currentBranch, findGitTree, shellWord } from "../../src/base/index.ts";

import { analyse } from "../../src/shell/index.ts";
import { followLine } from "./line.ts";
import { stakesOf } from "./losses/refs.ts";
import { saveWhatFits } from "./losses/save-stakes.ts";
import { openScene } from "./losses/scene.ts";
import type { WorkContext } from "./options.ts";
import { OPTIONS } from "./options.ts";
import { isReadOnly } from "./read-only.ts";
import { noteSessionStart } from "./session-start.ts";
import { verdictOn } from "./verdict.ts";
import { afterCall, beforeCall, betweenTurns, keepsCopies } from "./watch.ts";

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
      const scene = call.kind === "shell" ? openScene(call, context) : undefined;
      if (scene) followLine(scene.call.command, context.analysis, scene);
      return {
        ...(scene && verdictOn(scene)),
        ...observing(context, () => beforeCall(call, context, scene?.saved)),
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
  const scene = openScene(same, { ...context, root: tree.main, cwd: tree.main });
  followLine(command, analyse(command, startOf(same, context)), scene);
  return { act: () => ({ notice: saveWhatFits(stakesOf(scene), scene) }) };
}

function observing(context: WorkContext, observe: RecipeAnswer["observe"]): RecipeAnswer {
  return keepsCopies(context) ? { observe } : {};
}

import type { RecipeAnswer } from "../../src/api.ts";
import { defineRecipe } from "../../src/api.ts";
import { followLine } from "./line.ts";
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

function observing(context: WorkContext, observe: RecipeAnswer["observe"]): RecipeAnswer {
  return keepsCopies(context) ? { observe } : {};
}

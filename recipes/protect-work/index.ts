import { defineRecipe } from "../../src/api.ts";
import { followLine } from "./line.ts";
import { openScene } from "./losses/scene.ts";
import { noteSessionStart } from "./session-start.ts";
import { verdictOn } from "./verdict.ts";

export default defineRecipe({
  name: "protect-work",
  summary: "Stops commands that would destroy work, or saves a copy",
  scope: "project",
  options: {
    disposable: {
      type: "list",
      default: [],
      loosens: true,
      paths: true,
      summary: "Gitignore-style patterns of paths that are safe to lose",
    },
  },
  // Any other denial depends on what is in the repository.
  examples: { deny: [{ bash: "git push --force" }], pass: [{ bash: "git status" }] },
  sessionStart({ session }, context) {
    if (session && !context.trial) noteSessionStart(context, session);
    return undefined;
  },
  before: {
    shell(call, context) {
      const scene = openScene(call, context, context.options.disposable);
      followLine(call.command, context.analysis, scene);
      return verdictOn(scene);
    },
  },
});

import { defineGuardHook } from "../../src/api.ts";
import { followLine } from "./line.ts";
import { openScene } from "./losses/scene.ts";
import { protectWork } from "./recipe.ts";
import { noteSessionStart } from "./session-start.ts";
import { verdictOn } from "./verdict.ts";

export default defineGuardHook(protectWork, {
  sessionStart({ session }, context) {
    if (session && !context.trial) noteSessionStart(context, session);
    return undefined;
  },

  judge(call, context) {
    const scene = openScene(call, context, context.options.disposable);
    followLine(call.command, context.analysis, scene);
    return verdictOn(scene);
  },
});

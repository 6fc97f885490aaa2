import { defineGuardHook } from "../../src/runtime/index.ts";
import { noteSessionStart, openScene } from "../../src/runtime/work/index.ts";
import { followLine } from "./line.ts";
import { protectWork } from "./recipe.ts";
import { verdictOn } from "./verdict.ts";

export default defineGuardHook(protectWork, {
  sessionStart({ session }, context) {
    if (session && !context.trial) noteSessionStart(context, session);
    return undefined;
  },

  judge(call, context) {
    const scene = openScene(call, context, context.options.disposable);
    followLine(context.analysis, scene);
    return verdictOn(scene);
  },
});

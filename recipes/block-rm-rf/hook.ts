import {
  baseName,
  basesOf,
  defineGuardHook,
  FRESH,
  isKnown,
  kindOf,
  pathBelow,
  pathMatcher,
  quoted,
  resolvePath,
} from "../../src/runtime/index.ts";
import { blockRmRf } from "./recipe.ts";

export default defineGuardHook(blockRmRf, {
  judge(_call, context) {
    const { allow } = context.options;
    const deletes = context.analysis.changes.filter(
      ({ action, reach }) => action === "delete" && reach,
    );
    if (deletes.length === 0) return undefined;

    const isAllowed = pathMatcher(allow, basesOf(context), { ignoreCase: false });
    const mayGo = (written: string): boolean => {
      if (!isKnown(written)) return false;
      const path = resolvePath(written, false, context.lookup);
      if (path === FRESH || pathBelow(FRESH, path)) return true;
      return isAllowed(path, kindOf(path) !== "file");
    };
    const offence = deletes.find(({ path }) => !mayGo(path));
    if (!offence) return undefined;

    // The excerpt may not show which target is at fault.
    const target = baseName(offence.path);
    const named = isKnown(target) && (allow.length > 0 || !quoted(offence.source).includes(target));
    const of = named && /\w/.test(target) ? ` of ${quoted(target)}` : "";
    return {
      offence: `${quoted(offence.source)} is a recursive delete${of}.`,
      instead:
        "No part of the command ran. Delete the files that you mean by name, or ask the user to run it.",
    };
  },
});

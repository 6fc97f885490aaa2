import { kindOf } from "../../src/base/files.ts";
import { FRESH, isKnown } from "../../src/base/marks.ts";
import { baseName } from "../../src/base/paths.ts";
import { resolvePath } from "../../src/base/real-path.ts";
import { analyseCommand } from "../../src/runtime/command.ts";
import { basesOf, objection, quoted } from "../../src/runtime/guard.ts";
import { runHook } from "../../src/runtime/hook.ts";
import { pathBelow, pathMatcher } from "../../src/runtime/path-patterns.ts";
import { blockRmRf } from "./recipe.ts";

runHook(blockRmRf, (context) => {
  const { allow, ask } = context.options;
  const deletes = analyseCommand(context).changes.filter(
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
  return objection(
    ask,
    `block-rm-rf: ${quoted(offence.source)} is a recursive delete${of}.`,
    "No part of the command ran. Delete the files that you mean by name, or ask the user to run it.",
  );
});

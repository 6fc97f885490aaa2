import { resolve } from "node:path";
import { type Context, type EditCall, type ShellCall, startOf } from "../../src/api.ts";
import { forwardSlashes, isInside, isKnown, resolvePath, upward } from "../../src/base/index.ts";
import type { Analysis, Change } from "../../src/shell/index.ts";
import { analyse } from "../../src/shell/index.ts";

/** The files that a call wrote, each once, with links resolved. */
export function writtenFiles(call: EditCall | ShellCall, context: Context): Set<string> {
  const changes = call.kind === "edit" ? context.analysis.changes : shellChanges(call, context);
  return new Set(
    changes
      .filter(({ action, path }) => (action === "write" || action === "replace") && isKnown(path))
      .map(({ path }) => resolve(resolvePath(path, true, context.lookup))),
  );
}

/** After `cd sub && make` the event's cwd may already be `sub`, so the command started above it. */
function shellChanges(call: ShellCall, context: Context): Change[] {
  const from = (cwd: string): Analysis =>
    analyse(call.command, startOf({ ...call, cwd }, context), call.dialect);
  for (const start of upward(call.cwd).filter((folder) => isInside(folder, context.root))) {
    const { endsIn, changes } = from(start);
    if (endsIn === forwardSlashes(call.cwd)) return changes;
  }
  return from(call.cwd).changes;
}

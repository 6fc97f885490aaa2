import { relative, resolve } from "node:path";
import { errorMessage } from "../../src/base/errors.ts";
import { isInside, kindOf, upward } from "../../src/base/files.ts";
import { isKnown } from "../../src/base/marks.ts";
import { forwardSlashes } from "../../src/base/paths.ts";
import { resolvePath } from "../../src/base/real-path.ts";
import { excerpt } from "../../src/base/text.ts";
import { analyseCommand, editChanges } from "../../src/runtime/command.ts";
import type { Context } from "../../src/runtime/context.ts";
import { runHook } from "../../src/runtime/hook.ts";
import type { Analysis, Change } from "../../src/shell/index.ts";
import { formatFile } from "./format.ts";
import { prettier } from "./recipe.ts";

const MAX_FAULTS = 10;

runHook(prettier, async (context) => {
  const byShell = context.options.shell ? shellChanges(context) : [];
  const written = [...editChanges(context), ...byShell]
    .filter(({ action, path }) => (action === "write" || action === "replace") && isKnown(path))
    .map(({ path }) => resolve(resolvePath(path, true)));

  const faults: string[] = [];
  let failure: string | undefined;
  for (const file of new Set(written)) {
    const root = context.root(file);
    const name = forwardSlashes(relative(root, file));
    const isOurs = isInside(file, root) && !/(?:^|\/)(?:node_modules|\.git)\//.test(name);
    if (!isOurs || kindOf(file) !== "file") continue;
    try {
      const fault = await formatFile(file, root);
      if (fault) faults.push(`${name}:${fault.line}: ${excerpt(fault.message, 300)}`);
    } catch (error) {
      // One file's broken config is no reason to leave the others as they are.
      failure ??= `${name}: ${errorMessage(error)}`;
    }
  }
  if (faults.length > 0) {
    const heading = "Prettier found a syntax error, and left the file as it is:";
    return { kind: "context", text: [heading, ...faults.slice(0, MAX_FAULTS)].join("\n") };
  }
  if (failure) throw new Error(failure);
  return undefined;
});

/** After `cd sub && …` the event's cwd may already be `sub`, so the command started above it. */
function shellChanges({ event, home, root }: Pick<Context, "event" | "home" | "root">): Change[] {
  const from = (cwd: string): Analysis => analyseCommand({ event: { ...event, cwd }, home });
  for (const start of upward(event.cwd).filter((folder) => isInside(folder, root()))) {
    const { endsIn, changes } = from(start);
    if (endsIn === forwardSlashes(event.cwd)) return changes;
  }
  return from(event.cwd).changes;
}

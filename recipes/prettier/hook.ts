import { relative, resolve } from "node:path";
import {
  type Context,
  defineHook,
  editChanges,
  errorMessage,
  excerpt,
  forwardSlashes,
  isInside,
  isKnown,
  kindOf,
  resolvePath,
  type ShellCall,
  startOf,
  upward,
} from "../../src/runtime/index.ts";
import type { Analysis, Change } from "../../src/shell/index.ts";
import { formatFile } from "./format.ts";
import { prettier } from "./recipe.ts";

const MAX_FAULTS = 10;

export default defineHook(prettier, {
  async after(call, context) {
    const changes =
      call.kind === "edit" ? editChanges(call, context) : await shellChanges(call, context);
    const written = changes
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
  },
});

/** After `cd sub && …` the event's cwd may already be `sub`, so the command started above it. */
async function shellChanges(call: ShellCall, context: Context): Promise<Change[]> {
  const { analyse } = await import("../../src/shell/index.ts");
  const from = (cwd: string): Analysis =>
    analyse(call.command, startOf({ ...call, cwd }, context), call.dialect);
  for (const start of upward(call.cwd).filter((folder) => isInside(folder, context.root()))) {
    const { endsIn, changes } = from(start);
    if (endsIn === forwardSlashes(call.cwd)) return changes;
  }
  return from(call.cwd).changes;
}

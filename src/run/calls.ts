import type { Bases } from "../base/bases.ts";
import { realDisk } from "../base/files.ts";
import { readable } from "../base/marks.ts";
import { forwardSlashes, locate } from "../base/paths.ts";
import { resolvePath } from "../base/real-path.ts";
import { excerpt } from "../base/text.ts";
import type { analyse, Change } from "../shell/index.ts";
import type { Context } from "./context.ts";
import type { Call, EditCall } from "./events.ts";

// From a tool call to the terms that the analysis and the path patterns use.

/** Where a shell command would start, with the real disk. */
export function startOf({ cwd }: Call, { home, env }: Context): Parameters<typeof analyse>[1] {
  const known: Record<string, string> = { HOME: home, TMPDIR: env.TMPDIR ?? "" };
  // These lead to the state folder.
  for (const name of ["XDG_STATE_HOME", "LOCALAPPDATA"]) if (env[name]) known[name] = env[name];
  return { cwd, env: known, disk: realDisk };
}

/** A path that a tool names, made absolute. */
export function toolPath(path: string, { cwd }: Call, { home }: Context): string {
  return locate(
    forwardSlashes(cwd),
    path.replace(/^~(?=[\\/])/, () => home),
  );
}

export function editChanges(call: EditCall, context: Context): Change[] {
  return call.edits.map((edit, order) => ({
    ...edit,
    path: toolPath(edit.path, call, context),
    source: "",
    order,
  }));
}

/** The folders that path patterns start from, for the project that this path belongs to. */
export function basesOf(context: Context, path?: string): Bases {
  const real = (folder: string): string => resolvePath(folder, true, context.lookup);
  return {
    root: forwardSlashes(context.root(path)),
    home: real(context.home),
    temp: real(context.temp),
  };
}

/** A command or a path, as a reason shows it. */
export function quoted(text: string): string {
  return `\`${excerpt(readable(text), 100)}\``;
}

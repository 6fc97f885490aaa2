import type { Call } from "../agents/events.ts";
import { toolPath } from "../agents/events.ts";
import { realDisk } from "../base/files.ts";
import { readable } from "../base/marks.ts";
import type { Bases } from "../base/paths.ts";
import { forwardSlashes } from "../base/paths.ts";
import { resolvePath } from "../base/real-path.ts";
import type { User } from "../base/state-folder.ts";
import { excerpt } from "../base/text.ts";
import type { Analysis, Start } from "../shell/index.ts";
import { analyse } from "../shell/index.ts";
import type { Context } from "./context.ts";

// From a tool call to the terms that the analysis and the path patterns use.

/** Where a shell command would start, with the real disk. */
export function startOf({ cwd }: Call, { home, env }: User): Start {
  const known: Record<string, string> = { HOME: home, TMPDIR: env.TMPDIR ?? "" };
  // These variables lead to the state folder.
  for (const name of ["XDG_STATE_HOME", "LOCALAPPDATA"]) if (env[name]) known[name] = env[name];
  return { cwd, env: known, disk: realDisk };
}

/** What a call would run and change. */
export function analysisOf(call: Call, user: User): Analysis {
  if (call.kind === "shell") return analyse(call.command, startOf(call, user), call.dialect);
  const changes = (call.kind === "edit" ? call.edits : []).map((edit, order) => ({
    ...edit,
    path: toolPath(edit.path, call, user.home),
    source: "",
    order,
  }));
  return { runs: [], changes, reads: [], gaveUp: [] };
}

/** The folders that path patterns start from, for the project that this path belongs to. */
export function basesOf(
  context: Pick<Context, "root" | "rootOf" | "home" | "temp" | "lookup">,
  path?: string,
): Bases {
  const real = (folder: string): string => resolvePath(folder, true, context.lookup);
  return {
    root: forwardSlashes(path === undefined ? context.root : context.rootOf(path)),
    home: real(context.home),
    temp: real(context.temp),
  };
}

/** A command or a path, as a reason shows it. */
export function quoted(text: string): string {
  return `\`${excerpt(readable(text), 100)}\``;
}

/** For a recipe that has no way into the session's sandbox. It is said once a session. */
export function sandboxNotice(
  recipe: string,
  { isNews, wire }: Pick<Context, "isNews" | "wire">,
): string | undefined {
  return isNews(`sandbox ${recipe}`)
    ? `${recipe} runs nothing of the project's, since hooks are outside ${wire.title}'s sandbox. To let it, run: hookkit add ${recipe} --scope local --set outsideSandbox=true`
    : undefined;
}

import { realDisk } from "../base/files.ts";
import { forwardSlashes, locate } from "../base/paths.ts";
import type { Analysis, Change } from "../shell/index.ts";
import { analyse } from "../shell/index.ts";
import type { Context } from "./context.ts";

/** What the event's shell command would do, read against the real disk. */
export function analyseCommand({ event, home }: Pick<Context, "event" | "home">): Analysis {
  if (!event.command) return { runs: [], changes: [], reads: [], gaveUp: [] };
  const env = { HOME: home, TMPDIR: process.env.TMPDIR ?? "" };
  return analyse(
    event.command.text,
    { cwd: event.cwd, env, disk: realDisk },
    event.command.dialect,
  );
}

/** What the event's edit tool would do, in the same terms. */
export function editChanges({ event, home }: Pick<Context, "event" | "home">): Change[] {
  return event.edits.map((edit) => {
    const path = edit.path.replace(/^~(?=[\\/])/, () => home);
    return { ...edit, path: locate(forwardSlashes(event.cwd), path), source: "", order: 0 };
  });
}

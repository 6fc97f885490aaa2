import { mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { type HookProcess, owningProject } from "./context.ts";

/** In hookkit's folder. It holds only a .gitignore that ignores all in it, itself too. */
export const KEEP_FOLDER = ".keep";

/** Leaves an ignored file behind, so that a switch to a branch without the agent's folder keeps it. */
export function keepFolderAlive(invocation: HookProcess): void {
  const { folder, wires } = invocation;
  const file = join(folder, KEEP_FOLDER, ".gitignore");
  const agentFolder = basename(dirname(dirname(folder)));
  const isWatched = wires.some((wire) => wire.watchesFolder && wire.folder === agentFolder);
  // The local scope's folder is ignored as a whole.
  if (!isWatched || basename(folder) !== "hookkit" || kindOf(file)) return;
  if (owningProject(invocation) === undefined) return;
  attempt(() => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "*\n");
  });
}

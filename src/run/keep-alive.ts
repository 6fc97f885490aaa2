import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { attempt } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import type { HookProcess } from "./process.ts";
import { scopeOf } from "./scopes.ts";

/** In the agent's folder. It holds only a .gitignore that ignores all in it, itself too. */
export const KEEP_FOLDER = ".hookkit-keep";

/** Leaves an ignored file behind, so that a switch to a branch without the agent's folder keeps it. */
export function keepFolderAlive(hook: HookProcess, { wire, folder }: Agent): void {
  const base = join(dirname(dirname(hook.folder)), folder);
  const file = join(base, KEEP_FOLDER, ".gitignore");
  if (!wire.watchesFolder || kindOf(file) || !kindOf(base) || scopeOf(hook) !== "project") return;
  attempt(() => {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, "*\n");
  });
}

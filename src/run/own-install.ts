import { readFileSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { type HookProcess, owningProject } from "./context.ts";
import type { Recipe } from "./recipe.ts";
import type { Wire } from "./wire.ts";

/**
 * An agent that runs another's entries may have the recipe installed for itself too. That copy
 * then acts, and this one stands back.
 */
export function hasOwnInstall(caller: Wire, recipe: Recipe, invocation: HookProcess): boolean {
  const inProject = join(caller.startFolder(invocation) ?? invocation.cwd, caller.folder);
  // One person's copy of a guard does not replace the team's, which may protect more.
  const isTeams = recipe.guard && owningProject(invocation) !== undefined;
  const folders = isTeams ? [inProject] : [inProject, caller.userFolder(invocation)];
  const script = `hooks/hookkit/${recipe.name}`;
  return folders.some((folder) => {
    if (kindOf(join(folder, script)) !== "file") return false;
    const file = join(folder, caller.entriesFile ?? "");
    const watched = attempt(() => caller.settings.read(file, readFileSync(file, "utf8")));
    const entries = JSON.stringify(watched?.switches.length === 0 && watched.hooks) ?? "";
    return entries.includes(`${script}\\" --agent ${caller.name}`);
  });
}

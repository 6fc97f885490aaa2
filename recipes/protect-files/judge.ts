import {
  baseName,
  bestGuess,
  kindOf,
  pathBelow,
  quoted,
  realDisk,
  resolvePath,
} from "../../src/runtime/index.ts";
import type { Change } from "../../src/shell/index.ts";
import type { Protection } from "./protection.ts";
import { ENV_FILE, isTemplate, type Rule } from "./rules.ts";

export interface Offence {
  /** As the agent should see it: from the project's root where it lies inside. */
  path: string;
  rule: Rule;
}

const MAX_ENTRIES = 20_000;
// Tools fill these, with lock files and copies of .env among the rest.
const GENERATED = ["node_modules", ".next", ".nuxt", ".venv", "venv", "target", "dist", "build"];
// What a killed git leaves behind, and tells people to delete.
const STALE_LOCK = /\/\.git\/(?:worktrees\/[^/]+\/)?index\.lock$/;

/** The protected path that a change would touch, if there is one. */
export function offenceOf(change: Change, protection: Protection): Offence | undefined {
  const { lookup } = protection;
  const named = resolvePath(bestGuess(change.path), false, lookup);
  // Only a write goes through a link at the end of the path.
  const target = change.action === "write" ? resolvePath(named, true, lookup) : named;
  const kind = kindOf(target);
  if (change.ifAbsent && kind) return undefined;
  if (change.action === "delete" && STALE_LOCK.test(named)) return undefined;

  const isFolder = kind === "folder";
  const direct = offenceAt(named, isFolder, protection) ?? offenceAt(target, isFolder, protection);
  const startsFromTemplate = direct?.rule === ENV_FILE && !kind && isTemplate(change.copyOf ?? "");
  if (direct) return startsFromTemplate ? undefined : direct;

  const isLink = lookup(target) !== true;
  const reachesIn = change.reach === "all" || change.reach === "ignored";
  return isFolder && reachesIn && !isLink ? offenceWithin(target, change, protection) : undefined;
}

function offenceAt(path: string, isFolder: boolean, protection: Protection): Offence | undefined {
  const rule = protection.ruleFor(path, isFolder);
  return rule && { path: pathBelow(protection.root, path) ?? path, rule };
}

/** The first protected path in a folder that is moved, deleted or copied over, nearest first. */
function offenceWithin(top: string, change: Change, protection: Protection): Offence | undefined {
  const { root, ownFolder } = protection;
  const { reach, copyOf } = change;
  if (reach === "all" && !copyOf && pathBelow(top, ownFolder)) {
    return offenceAt(ownFolder, true, protection);
  }

  const folders = partInProject(top, root);
  let entries = 0;
  for (const folder of folders) {
    if (folder !== root && GENERATED.includes(baseName(folder))) continue;
    for (const { name, isFolder } of realDisk.list(folder)) {
      const path = `${folder}/${name}`;
      // A copy overwrites only what its source has too.
      if (copyOf && !kindOf(copyOf + path.slice(top.length))) continue;
      const offence = offenceAt(path, isFolder, protection);
      // Of what is protected, git ignores only env files.
      if (offence && (reach === "all" || offence.rule === ENV_FILE)) return offence;
      if (isFolder && !offence) folders.push(path);
      entries += 1;
    }
    if (entries > MAX_ENTRIES) throw new Error(`${quoted(top)} holds over ${MAX_ENTRIES} files`);
  }
  return undefined;
}

function partInProject(folder: string, root: string): string[] {
  if (folder === root || pathBelow(root, folder)) return [folder];
  return pathBelow(folder, root) ? [root] : [];
}

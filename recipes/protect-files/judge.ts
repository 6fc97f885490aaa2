import { quoted } from "../../src/api.ts";
import {
  bestGuess,
  git,
  isSamePath,
  kindOf,
  pathBelow,
  realDisk,
  resolvePath,
} from "../../src/base/index.ts";
import type { Change } from "../../src/shell/index.ts";
import { isExcused } from "./exceptions.ts";
import type { Protection } from "./protection.ts";
import { ENV_FILE, type PathRule } from "./rules.ts";

export interface ProtectedPath {
  /** As the agent should see it: from the project's root where it lies inside. */
  path: string;
  rule: PathRule;
}

const MAX_ENTRIES = 20_000;

/** The protected path that a change would touch, if there is one. */
export function offenceOf(change: Change, protection: Protection): ProtectedPath | undefined {
  const { lookup } = protection;
  const named = resolvePath(bestGuess(change.path), false, lookup);
  // Only a write goes through a link at the end of the path.
  const target = change.action === "write" ? resolvePath(named, true, lookup) : named;
  const kind = kindOf(target);
  if (change.ifAbsent && kind) return undefined;

  const isFolder = kind === "folder";
  for (const path of new Set([named, target])) {
    const offence = offenceAt(path, isFolder, change, protection);
    if (offence) return offence;
  }

  const isLink = lookup(target) !== true;
  const reachesIn = change.reach === "all" || change.reach === "ignored";
  if (!isFolder || !reachesIn || isLink) return undefined;
  return change.trackedOnly
    ? offenceInGit(target, change, protection)
    : offenceWithin(target, change, protection);
}

function offenceAt(
  path: string,
  isFolder: boolean,
  change: Change,
  protection: Protection,
): ProtectedPath | undefined {
  const rule = protection
    .rulesFor(path, isFolder)
    .find((one) => !isExcused(one, change, path, protection));
  return rule && { path: pathBelow(protection.root, path) ?? path, rule };
}

/** `git rm -r` leaves what git ignores. Any other file may be added earlier on the line. */
function offenceInGit(
  top: string,
  change: Change,
  protection: Protection,
): ProtectedPath | undefined {
  const listed = git(top, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
  if (listed === undefined) return offenceWithin(top, change, protection);
  for (const file of listed.split("\0").filter(Boolean)) {
    const offence = offenceAt(`${top}/${file}`, false, change, protection);
    if (offence) return offence;
  }
  return undefined;
}

/** The first protected path in a folder that is moved, deleted or copied over, nearest first. */
function offenceWithin(
  top: string,
  change: Change,
  protection: Protection,
): ProtectedPath | undefined {
  const { root, generated } = protection;
  const { reach, copyOf } = change;

  const folders = partInProject(top, root);
  let entries = 0;
  for (const folder of folders) {
    if (generated.canSkip(folder)) continue;
    for (const { name, isFolder } of realDisk.list(folder)) {
      const path = `${folder}/${name}`;
      // A copy overwrites only what its source has too.
      if (copyOf && !kindOf(copyOf + path.slice(top.length))) continue;
      const offence = offenceAt(path, isFolder, change, protection);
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
  if (isSamePath(folder, root) || pathBelow(root, folder)) return [folder];
  return pathBelow(folder, root) ? [root] : [];
}

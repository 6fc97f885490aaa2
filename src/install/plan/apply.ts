import {
  chmodSync,
  chownSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { attempt, Refusal } from "../../base/errors.ts";
import { isInside, realDisk, upward } from "../../base/files.ts";
import { readExactly, systemReason } from "../../base/read-file.ts";
import { realPath } from "../../base/real-path.ts";
import type { FileChange, Plan } from "./plan.ts";

const TEMPORARY = /^\..+\.hookkit-\d+$/;

/** A file changed between the reading and the writing. The agent writes them too, and knows no lock. */
export class Overtaken extends Error {}

interface Staged {
  change: FileChange;
  target: string;
  temporary: string;
}

/** Writes every new text beside its target, then renames each into place. A full disk changes nothing. */
export function applyPlan({ files, prune }: Plan): void {
  const staged = files.map((change): Staged => {
    const target = change.role === "settings" ? realPath(change.path) : change.path;
    return {
      change,
      target,
      temporary: join(dirname(target), `.${basename(target)}.hookkit-${process.pid}`),
    };
  });
  const made: string[] = [];
  let current = "";
  try {
    for (const folder of new Set(staged.map(({ target }) => dirname(target)))) sweep(folder);
    for (const file of staged) {
      current = file.change.path;
      stage(file, made);
    }
    staged.forEach(requireUnchanged);
    for (const file of staged) {
      current = file.change.path;
      requireUnchanged(file);
      if (file.change.after === undefined) rmSync(file.target, { force: true });
      else renameSync(file.temporary, file.target);
    }
  } catch (error) {
    for (const { temporary } of staged) attempt(() => rmSync(temporary));
    removeIfEmpty(made);
    if (error instanceof Overtaken) throw error;
    throw new Refusal(`Cannot write ${current}: ${systemReason(error)}. Your settings are whole.`);
  }
  prune.forEach(sweep);
  removeIfEmpty(prune);
}

/** Deletes what a killed run left behind. */
function sweep(folder: string): void {
  for (const { name } of realDisk.list(folder)) {
    if (TEMPORARY.test(name)) attempt(() => rmSync(join(folder, name)));
  }
}

function stage({ change, target, temporary }: Staged, made: string[]): void {
  if (change.after === undefined) return;
  const first = mkdirSync(dirname(target), { recursive: true });
  if (first) made.unshift(...upward(dirname(target)).filter((folder) => isInside(folder, first)));

  const old = attempt(() => statSync(target));
  const mode = old ? old.mode & 0o777 : change.executable ? 0o777 : 0o666;
  writeFileSync(temporary, change.after, { flag: "wx", mode, flush: true });
  if (!old) return;
  // The umask has had its say in the mode, and only root can give a file away.
  chmodSync(temporary, change.executable ? mode | ((mode & 0o444) >> 2) : mode);
  attempt(() => chownSync(temporary, old.uid, old.gid));
}

function requireUnchanged({ change, target }: Staged): void {
  if (change.role === "settings" && readExactly(target) !== change.before) {
    throw new Overtaken(change.path);
  }
}

function removeIfEmpty(folders: string[]): void {
  for (const folder of folders) attempt(() => rmdirSync(folder));
}

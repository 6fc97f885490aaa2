import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt } from "./errors.ts";

/** Whether to start a child `detached`, which makes it the leader of a group that can be ended whole. */
export const OWN_GROUP = process.platform !== "win32";

export function endGroup(pid: number | undefined, signal: NodeJS.Signals): void {
  if (pid === undefined) return;
  if (OWN_GROUP) attempt(() => process.kill(-pid, signal));
  else
    spawnSync("taskkill", ["/pid", String(pid), "/t", "/f"], {
      windowsHide: true,
    });
}

export type Environment = Record<string, string | undefined>;

export function isExecutable(path: string): boolean {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return Boolean(stats?.isFile() && (process.platform === "win32" || stats.mode & 0o111));
}

export function isOnPath(program: string, { PATH = "", PATHEXT = "" }: Environment): boolean {
  const names = [program, ...PATHEXT.split(";").map((extension) => program + extension)];
  return PATH.split(delimiter).some((folder) =>
    names.some((name) => isExecutable(join(folder, name))),
  );
}

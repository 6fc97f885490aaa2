import { spawnSync } from "node:child_process";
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

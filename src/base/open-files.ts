import { spawnSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { attempt } from "./errors.ts";

// Which of the user's processes have something open. Linux tells in /proc, and macOS through lsof.

export function isOpenAnywhere(path: string): boolean {
  return (process.platform === "linux" ? holdersOf([path]) : lsof("-t", "--", path)).length > 0;
}

/** The ids of the processes with a descriptor for one of these paths or sockets. */
export function holdersOf(targets: string[]): string[] {
  const holds = (pid: string): boolean =>
    (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).some((fd) =>
      targets.includes(attempt(() => readlinkSync(`/proc/${pid}/fd/${fd}`)) ?? ""),
    );
  return targets.length > 0 ? readdirSync("/proc").filter(Number).filter(holds) : [];
}

export function lsof(...args: string[]): string[] {
  return spawnSync("lsof", args, { encoding: "utf8" }).stdout?.split("\n").filter(Boolean) ?? [];
}

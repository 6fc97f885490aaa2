import { spawnSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { attempt } from "../base/errors.ts";
import { readIfAble } from "../base/files.ts";

const LISTENING = "0A";

/** The folders in which the user's processes that listen on a TCP port work. */
export function foldersServing(port: number): string[] {
  return process.platform === "linux" ? fromProc(port) : fromLsof(port);
}

function fromProc(port: number): string[] {
  const sockets = ["tcp", "tcp6"]
    .flatMap((table) => readIfAble(`/proc/net/${table}`)?.split("\n") ?? [])
    .map((row) => row.trim().split(/ +/))
    .filter(
      ([, local = "", , state]) =>
        state === LISTENING && Number.parseInt(local.slice(-4), 16) === port,
    )
    .map((columns) => `socket:[${columns[9]}]`);
  const linkAt = (path: string): string => attempt(() => readlinkSync(path)) ?? "";
  const listens = (pid: string): boolean =>
    (attempt(() => readdirSync(`/proc/${pid}/fd`)) ?? []).some((fd) =>
      sockets.includes(linkAt(`/proc/${pid}/fd/${fd}`)),
    );
  const pids = sockets.length > 0 ? readdirSync("/proc").filter(Number) : [];
  return pids.filter(listens).flatMap((pid) => linkAt(`/proc/${pid}/cwd`) || []);
}

export function fromLsof(port: number): string[] {
  const lsof = (...args: string[]): string[] =>
    spawnSync("lsof", args, { encoding: "utf8" }).stdout?.split("\n").filter(Boolean) ?? [];
  const pids = lsof("-t", `-iTCP:${port}`, "-sTCP:LISTEN");
  const lines = pids.length > 0 ? lsof("-a", "-p", pids.join(","), "-d", "cwd", "-Fn") : [];
  return lines.filter((line) => line.startsWith("n")).map((line) => line.slice(1));
}

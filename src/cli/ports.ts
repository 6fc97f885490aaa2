import { readlinkSync } from "node:fs";
import { attempt } from "../base/errors.ts";
import { readIfAble } from "../base/files.ts";
import { holdersOf, lsof } from "../base/open-files.ts";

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
  return holdersOf(sockets).flatMap((pid) => attempt(() => readlinkSync(`/proc/${pid}/cwd`)) ?? []);
}

export function fromLsof(port: number): string[] {
  const pids = lsof("-t", `-iTCP:${port}`, "-sTCP:LISTEN");
  const lines = pids.length > 0 ? lsof("-a", "-p", pids.join(","), "-d", "cwd", "-Fn") : [];
  return lines.filter((line) => line.startsWith("n")).map((line) => line.slice(1));
}

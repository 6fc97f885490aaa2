import { execFileSync } from "node:child_process";
import { readdirSync, readlinkSync } from "node:fs";
import { hostname, uptime } from "node:os";
import { attempt, errorCode } from "../../base/errors.ts";
import { isInside, readText } from "../../base/files.ts";
import { programName } from "../../base/paths.ts";
import type { Context } from "../context.ts";

/** The agent's process, as it can be found again later. */
export interface Client {
  pid: number;
  /** Tells it from a later process with the same pid. */
  started: string | undefined;
  /** The machine or container in which that pid has a meaning. */
  host: string | undefined;
  /** `pts/3`. */
  tty: string | undefined;
  /** The process is a background server for the sessions of many terminals. */
  isShared?: boolean;
}

interface ProcessFacts extends Pick<Client, "started" | "tty"> {
  parent: number;
  argv: string[];
}

/** What may stand between an agent and its hook, and ends with the hook. */
const GO_BETWEEN = /^-?(?:(?:a|ba|da|fi|k|z|pw)?sh|busybox|timeout)$/;

/** The process that started this hook. On Windows, nothing unless the agent names it. */
export function findClient({ wire, env }: Pick<Context, "wire" | "env">): Client | undefined {
  const { pid, facts } = clientProcess(wire.clientPid?.(env));
  const isShared = facts?.argv.some((word) => word === wire.server?.flag) ?? false;
  return facts || wire.clientPid?.(env) ? { ...clientWithPid(pid, facts), isShared } : undefined;
}

/** The agent's command line, which starts with the whole path of its program where the system tells that. */
export function clientCommand({ wire, env }: Pick<Context, "wire" | "env">): string[] {
  const { pid, facts } = clientProcess(wire.clientPid?.(env));
  const [program, ...args] = facts?.argv ?? [];
  return program ? [attempt(() => readlinkSync(`/proc/${pid}/exe`)) ?? program, ...args] : [];
}

function clientProcess(named: number | undefined): {
  pid: number;
  facts: ProcessFacts | undefined;
} {
  let pid = named ?? process.ppid;
  let facts = factsOf(pid);
  while (!named && facts && GO_BETWEEN.test(programName(facts.argv[0] ?? ""))) {
    pid = facts.parent;
    facts = factsOf(pid);
  }
  return { pid, facts };
}

export function clientWithPid(pid: number, facts = factsOf(pid)): Client {
  return { pid, started: facts?.started, host: thisHost(), tty: facts?.tty };
}

/** Nothing if that cannot be seen from here. */
export function isRunning({ pid, started, host }: Client): boolean | undefined {
  if (host !== thisHost()) return undefined;
  if (started !== undefined) return factsOf(pid)?.started === started;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === "EPERM";
  }
}

const MAX_JOBS = 20;

/** The processes that have started since then, and work in this folder as far as the system tells. */
export function startedSince(time: number, folder: string): Client[] {
  const seconds = (Date.now() - time) / 1000 + 1;
  const own = [process.pid];
  for (const pid of own) own.push(...[factsOf(pid)?.parent ?? 0].filter((parent) => parent > 1));
  const pids =
    attempt(() =>
      process.platform === "linux" ? youngInProc(seconds, folder) : youngInPs(seconds),
    ) ?? [];
  return pids
    .filter((pid) => !own.includes(pid))
    .slice(0, MAX_JOBS)
    .map((pid) => clientWithPid(pid));
}

function youngInProc(seconds: number, folder: string): number[] {
  const TICKS_A_SECOND = 100;
  return readdirSync("/proc")
    .map(Number)
    .filter((pid) => {
      const cwd = pid > 0 && attempt(() => readlinkSync(`/proc/${pid}/cwd`));
      return (
        cwd &&
        isInside(cwd, folder) &&
        uptime() - Number(factsOf(pid)?.started) / TICKS_A_SECOND <= seconds
      );
    });
}

function youngInPs(seconds: number): number[] {
  const listed = execFileSync("/bin/ps", ["-x", "-o", "pid=", "-o", "etime="], {
    encoding: "utf8",
  });
  const rows = Array.from(listed.matchAll(/^ *(\d+) +(\d+):(\d+)$/gm), (row) => row.map(Number));
  return rows.flatMap(([, pid = 0, minutes = 0, rest = 0]) =>
    minutes * 60 + rest <= seconds ? pid : [],
  );
}

function thisHost(): string | undefined {
  return attempt(() => `${readlinkSync("/proc/self/ns/pid")} ${hostname()}`);
}

function factsOf(pid: number): ProcessFacts | undefined {
  if (process.platform === "win32") return undefined;
  return attempt(() => (process.platform === "linux" ? fromProc(pid) : fromPs(pid)));
}

function fromProc(pid: number): ProcessFacts | undefined {
  const stat = readText(`/proc/${pid}/stat`);
  // The name before these fields may hold spaces and brackets.
  const [state, parent, ...rest] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  if (state === "Z") return undefined;
  const input = attempt(() => readlinkSync(`/proc/${pid}/fd/0`)) ?? "";
  return {
    parent: Number(parent),
    argv: readText(`/proc/${pid}/cmdline`).split("\0"),
    started: rest[17],
    tty: /^\/dev\/(pts\/\d+|tty\d+)$/.exec(input)?.[1],
  };
}

export function fromPs(pid: number): ProcessFacts | undefined {
  const columns = ["stat", "ppid", "tty", "lstart", "args"].flatMap((name) => ["-o", `${name}=`]);
  const line = execFileSync("/bin/ps", ["-ww", ...columns, "-p", String(pid)], {
    // The start time must read the same in the hook and in the user's shell.
    env: { LC_ALL: "C", TZ: "UTC" },
    encoding: "utf8",
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [state = "", parent, tty = "", ...rest] = line.trim().split(/ +/);
  if (state.startsWith("Z")) return undefined;
  return {
    parent: Number(parent),
    argv: rest.slice(5),
    started: rest.slice(0, 5).join(" "),
    tty: /\d/.test(tty) ? tty : undefined,
  };
}

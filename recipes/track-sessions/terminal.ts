import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import type { Context, Session } from "../../src/api.ts";
import {
  type Client,
  clientWithPid,
  findClient,
  isRunning,
  type Pane,
  tmuxPane,
} from "../../src/api.ts";
import { attempt, programName } from "../../src/base/index.ts";

type Terminal = Pick<Session, "client" | "pane">;

/** Linux notes a terminal's last input only to the nearest 8 seconds. */
const JUST_NOW_MS = 15_000;

/** The process that shows a session to the user, and its pane. */
export function terminalOf(
  stored: Session | undefined,
  prompted: boolean,
  context: Context,
): Terminal {
  const client = findClient(context);
  if (!client?.isShared) return { client, pane: tmuxPane(context.env) };

  // A shared server has the environment of whichever terminal started it.
  if (stored?.client?.tty && isRunning(stored.client)) return stored;
  const typedIn = prompted ? lastTypedIn(context) : undefined;
  return { client: typedIn ?? client, pane: typedIn && paneOn(typedIn, context) };
}

/** A prompt has just come from one of the agent's terminals. Nothing if two could have sent it. */
function lastTypedIn(context: Context): Client | undefined {
  const rows = output("ps", ["-A", "-o", "pid=", "-o", "tty=", "-o", "comm="], context);
  const candidates = rows
    .filter(([, , ...path]) => programName(path.join(" ")) === context.wire.server?.program)
    .map(([pid, tty]) => ({ pid, tty, time: attempt(() => statSync(`/dev/${tty}`).atimeMs) ?? 0 }))
    .filter(({ time }) => Date.now() - time < JUST_NOW_MS)
    .sort((a, b) => b.time - a.time);
  const [latest] = candidates;
  const isTied = candidates.some(({ tty, time }) => tty !== latest?.tty && time === latest?.time);
  return latest && !isTied ? clientWithPid(Number(latest.pid)) : undefined;
}

function paneOn({ tty }: Client, context: Context): Pane | undefined {
  const format = "#{pane_tty} #{pane_id} #{socket_path}";
  const panes = output("tmux", ["list-panes", "-a", "-F", format], context);
  const [, id, ...socket] = panes.find(([device]) => device === `/dev/${tty}`) ?? [];
  return id === undefined ? undefined : { id, socket: socket.join(" ") };
}

/** The words of each line. None if the program is missing. */
function output(program: string, args: string[], { env }: Context): string[][] {
  const options = { env, encoding: "utf8", timeout: 2000 } as const;
  const { stdout } = spawnSync(program, args, options);
  return (stdout ?? "").split("\n").map((line) => line.trim().split(/ +/));
}

import { join, relative } from "node:path";
import { AGENTS } from "../../agents/index.ts";
import { isInside } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { clock } from "../../base/time.ts";
import type { LogEntry } from "../../run/state/log.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { fitted } from "../columns.ts";
import { paint, safe, wrap } from "../output.ts";

/** The guards of one call run at the same time, and each has 10 seconds. */
const SAME_CALL_MS = 10_000;

const COLOURS: Record<string, (text: string) => string> = {
  deny: paint.red,
  block: paint.red,
  failure: paint.red,
  ask: paint.yellow,
  allow: paint.green,
  save: paint.green,
};

/** A folder as it reads from anywhere: from `~`, or whole. */
export function fromHome({ home }: Workspace, path: string): string {
  return forwardSlashes(isInside(path, home) ? join("~", relative(home, path)) : path);
}

/** What one or more recipes said about one call. */
export type LoggedCall = [LogEntry, ...LogEntry[]];

/** Several guards can deny the same call, and each logs it. */
export function byCall(entries: LogEntry[]): LoggedCall[] {
  const calls: LoggedCall[] = [];
  for (const entry of entries) {
    const latest = calls.at(-1);
    if (latest && belongsTo(latest, entry)) latest.push(entry);
    else calls.push([entry]);
  }
  return calls;
}

function belongsTo(call: LoggedCall, entry: LogEntry): boolean {
  const [{ id, verdict, agent, time }] = call;
  return (
    entry.id === id &&
    entry.verdict === verdict &&
    entry.agent === agent &&
    Date.parse(time) - Date.parse(entry.time) < SAME_CALL_MS &&
    call.every(({ recipe }) => recipe !== entry.recipe)
  );
}

export function callLines(workspace: Workspace, call: LoggedCall, withProject: boolean): string[] {
  const [{ id, time, verdict, agent, command, path, project }] = call;
  const title = AGENTS.find(({ name }) => name === agent)?.title ?? agent;
  const facts = [clock(time), title, ...(withProject ? [fromHome(workspace, project)] : [])];
  const colour = COLOURS[verdict] ?? paint.bold;
  const who = call.length > 1 ? `${call.length} recipes` : call[0].recipe;
  const subject = command ?? (path && shown(workspace, path));
  const inHome = ` in ${forwardSlashes(workspace.home)}/`;
  // A script of many lines would push the other entries off the screen.
  const room = 2 * (process.stdout.columns || Infinity) - 2;
  return [
    `${safe(id)}  ${colour(safe(verdict))}  ${safe(who)}  ${paint.dim(safe(facts.join("  ")))}`,
    ...(subject ? [`  ${paint.cyan(fitted(safe(subject), room))}`] : []),
    ...reasonsOf(call).map((reason) => `  ${wrap(safe(reason.replace(inHome, " in ~/")), 2)}`),
  ];
}

/** Each reason once. Where there are several recipes, it names those that gave it. */
function reasonsOf(call: LoggedCall): string[] {
  if (call.length === 1) return [shortReason(call[0])];
  return [...new Set(call.map(shortReason))].map((reason) => {
    const givers = call.filter((entry) => shortReason(entry) === reason);
    return `${givers.map(({ recipe }) => recipe).join(", ")}: ${reason}`;
  });
}

/** The command is on the line above, so the reason need not repeat it. */
function shortReason({ reason, command }: LogEntry): string {
  const repeated = `\`${command}\` `;
  return reason.startsWith(repeated) ? `It ${reason.slice(repeated.length)}` : reason;
}

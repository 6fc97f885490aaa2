import { join, relative } from "node:path";
import { AGENTS } from "../../agents/index.ts";
import { isInside } from "../../base/files.ts";
import { forwardSlashes } from "../../base/paths.ts";
import { clock } from "../../base/time.ts";
import type { LogEntry } from "../../run/state/log.ts";
import { shown, type Workspace } from "../../settings/workspace.ts";
import { fitted } from "../columns.ts";
import { paint, safe, wrap } from "../output.ts";

const COLOURS: Record<string, (text: string) => string> = {
  deny: paint.red,
  block: paint.red,
  failure: paint.red,
  leak: paint.red,
  ask: paint.yellow,
  allow: paint.green,
  save: paint.green,
};

/** A folder as it reads from anywhere: from `~`, or whole. */
export function fromHome({ home }: Workspace, path: string): string {
  return forwardSlashes(isInside(path, home) ? join("~", relative(home, path)) : path);
}

export function entryLines(workspace: Workspace, entry: LogEntry, withProject: boolean): string[] {
  const { id, time, verdict, agent, command, path, project } = entry;
  const title = AGENTS.find(({ name }) => name === agent)?.title ?? agent;
  const facts = [clock(time), title, ...(withProject ? [fromHome(workspace, project)] : [])];
  const colour = COLOURS[verdict] ?? paint.bold;
  const who = entry.recipes ? `${entry.recipes.length} recipes` : entry.recipe;
  const subject = command ?? (path && shown(workspace, path));
  const inHome = ` in ${forwardSlashes(workspace.home)}/`;
  // A script of many lines would push the other entries off the screen.
  const room = 2 * (process.stdout.columns || Infinity) - 2;
  return [
    `${safe(id)}  ${colour(safe(verdict))}  ${safe(who)}  ${paint.dim(safe(facts.join("  ")))}`,
    ...(subject ? [`  ${paint.cyan(fitted(safe(subject), room))}`] : []),
    ...reasonsOf(entry).map((reason) => `  ${wrap(safe(reason.replace(inHome, " in ~/")), 2)}`),
  ];
}

/** The command is on the line above, so the reasons need not repeat it. */
function reasonsOf({ reason, command, recipes }: LogEntry): string[] {
  const lines = recipes ? reason.split("\n") : [reason];
  return lines.map((line) => line.replace(`\`${command}\` `, "It "));
}

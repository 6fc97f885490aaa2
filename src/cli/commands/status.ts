import { setTimeout as sleep } from "node:timers/promises";
import { append } from "../../base/collections.ts";
import { clock } from "../../base/time.ts";
import { pausesIn } from "../../run/state/pauses.ts";
import { standingPermissions } from "../../run/state/permissions.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { statusTable } from "../formats/status-table.ts";
import { print, printJson, safe, warn } from "../output.ts";
import { permissionJson, permissionLine, recipesInUse } from "../personal.ts";
import { currentSessions, type SessionReport, TRACKER } from "../sessions.ts";

export interface StatusFlags extends Flags {
  watch?: boolean;
}

const REDRAW_MS = 1000;
const NO_SESSIONS = ["No session is open."];
const NOT_TRACKING = [
  `No session is tracked, because ${TRACKER} is not installed.`,
  `Run: hookkit add ${TRACKER}`,
];

// A screen of its own, with no cursor and no wrapping. The first is undone by the second.
const ENTER = "\u001b[?1049h\u001b[?25l\u001b[?7l";
const LEAVE = "\u001b[?7h\u001b[?25h\u001b[?1049l";
const [HOME, CLEAR_LINE, CLEAR_BELOW] = ["\u001b[H", "\u001b[2K", "\u001b[J"];

export async function status(workspace: Workspace, flags: StatusFlags): Promise<number> {
  const sessions = currentSessions(workspace);
  const isTracking = recipesInUse(workspace).some(({ name }) => name === TRACKER);
  if (flags.json && !flags.watch) {
    const allowed = standingPermissions(workspace, workspace.project).map(permissionJson);
    const paused = pausesIn(workspace, workspace.project).map(({ recipe, until }) => ({
      recipe,
      until: new Date(until).toISOString(),
    }));
    printJson({ sessions, paused, allowed });
    if (sessions.length === 0 && !isTracking) warn(NOT_TRACKING.join(" "));
    return 0;
  }
  const none = isTracking ? NO_SESSIONS : NOT_TRACKING;
  const lines = (shown: SessionReport[]): string[] => [
    ...(shown.length > 0 ? statusTable(shown, process.stdout.columns || Infinity) : none),
    ...exceptionLines(workspace),
  ];

  if (!flags.watch) print(...lines(sessions));
  else if (flags.json || !process.stdout.isTTY) {
    await printChanges(
      workspace,
      flags.json ? (now) => [JSON.stringify({ sessions: now })] : lines,
    );
  } else await redraw(() => lines(currentSessions(workspace)));
  return 0;
}

/** What this user has switched off or let through in this project. */
function exceptionLines(workspace: Workspace): string[] {
  const paused = new Map<number, string[]>();
  for (const { recipe, until } of pausesIn(workspace, workspace.project))
    append(paused, until, recipe);
  const lines = [
    ...Array.from(
      paused,
      ([until, recipes]) => `Paused here until ${clock(until)}: ${safe(recipes.join(", "))}`,
    ),
    ...standingPermissions(workspace, workspace.project).map(
      (each) => `Always allowed: ${permissionLine(workspace, each)}`,
    ),
  ];
  return lines.length > 0 ? ["", ...lines] : [];
}

/** Draws until Ctrl-C. */
async function redraw(lines: () => string[]): Promise<never> {
  const { stdout } = process;
  const draw = (): boolean => stdout.write(frameOf(lines(), stdout.rows || Infinity));
  process.once("exit", () => stdout.write(LEAVE));
  for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(0));
  stdout.on("resize", draw).write(ENTER);
  for (;;) {
    draw();
    await sleep(REDRAW_MS);
  }
}

/** One write that draws over the last one, so nothing flickers. */
function frameOf(lines: string[], height: number): string {
  // A line break on the last row would scroll the screen.
  const room = Math.max(2, height - 1);
  const more = `  and ${lines.length - room + 1} more`;
  const shown = lines.length > room ? [...lines.slice(0, room - 1), more] : lines;
  return `${HOME}${shown.map((line) => `${CLEAR_LINE}${line}\n`).join("")}${CLEAR_BELOW}`;
}

/** A pipe cannot be drawn on, so it gets the sessions again whenever they change. */
async function printChanges(
  workspace: Workspace,
  lines: (sessions: SessionReport[]) => string[],
): Promise<never> {
  // The reader has gone.
  process.stdout.once("error", () => process.exit(0));
  for (let printed = ""; ; await sleep(REDRAW_MS)) {
    const sessions = currentSessions(workspace);
    const now = JSON.stringify(sessions);
    if (now !== printed) print(...lines(sessions));
    printed = now;
  }
}

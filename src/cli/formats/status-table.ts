import { AGENTS } from "../../agents/index.ts";
import { plural } from "../../base/text.ts";
import { duration } from "../../base/time.ts";
import { projectLabel } from "../../run/sessions/labels.ts";
import { fitted, padded, widthOf } from "../columns.ts";
import { paint, safe } from "../output.ts";
import type { SessionReport } from "../sessions.ts";

const LOOKS = {
  waiting: { mark: "●", colour: paint.yellow },
  done: { mark: "✓", colour: paint.green },
  working: { mark: "…", colour: paint.cyan },
  idle: { mark: "·", colour: paint.dim },
};

const HEADINGS = ["  STATE", "FOR", "AGENT", "FULL", "PROJECT", "WHERE", "LAST"];
const [CONTEXT, PROJECT, WHERE] = [
  HEADINGS.indexOf("FULL"),
  HEADINGS.indexOf("PROJECT"),
  HEADINGS.indexOf("WHERE"),
];
const GAP = "  ";

/** One line for each session, under a heading. No line is wider than `width`. */
export function statusTable(sessions: SessionReport[], width: number): string[] {
  const rows = [HEADINGS, ...sessions.map(cellsOf)];
  const isShown = (_cell: string, column: number): boolean =>
    column !== CONTEXT || sessions.some(({ context }) => context !== null);
  const widths = HEADINGS.map((_, column) =>
    Math.max(...rows.map((cells) => widthOf(cells[column] ?? ""))),
  );
  // One long branch must leave room for what the sessions are asking.
  widths[PROJECT] = Math.min(widths[PROJECT] ?? 0, Math.floor(width * 0.3));
  widths[WHERE] = Math.min(widths[WHERE] ?? 0, Math.floor(width * 0.2));

  return rows.map((cells, index) => {
    const row = cells
      .map((cell, column) => padded(cell, widths[column] ?? 0))
      .filter(isShown)
      .join(GAP);
    const line = fitted(row.trimEnd(), width);
    const session = sessions[index - 1];
    if (!session) return paint.dim(line);
    return line.replace(/^\S+ \w+/, LOOKS[session.state].colour);
  });
}

function cellsOf({
  state,
  since,
  agent,
  project,
  branch,
  where,
  last,
  notes,
  context,
}: SessionReport): string[] {
  return [
    `${LOOKS[state].mark} ${state}`,
    duration(Date.now() - Date.parse(since)),
    AGENTS.find(({ name }) => name === agent)?.title ?? agent,
    context === null ? "" : `${context}%`,
    projectLabel({ name: project, branch: branch ?? undefined }),
    where,
    notes > 0 ? `(${plural(notes, "note")} waiting) ${last}` : last,
  ].map(safe);
}

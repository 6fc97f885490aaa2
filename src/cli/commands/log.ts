import { parseDuration } from "../../base/time.ts";
import { readLog } from "../../run/state/log.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Flags } from "../flags.ts";
import { entryLines } from "../formats/log-text.ts";
import { idleLine, print, printJson } from "../output.ts";
import { logHere } from "../personal.ts";

export interface LogFlags extends Flags {
  since?: string;
}

/** In a terminal, unless `--since` asks for more. */
const USUAL_COUNT = 20;

export function log(workspace: Workspace, { since, all = false, json }: LogFlags): number {
  const from = since === undefined ? 0 : Date.now() - parseDuration(since, "--since");
  const entries = (all ? readLog(workspace) : logHere(workspace)).filter(
    ({ time }) => Date.parse(time) >= from,
  );
  if (json) {
    printJson({ entries: entries.map(({ key, ...entry }) => entry) });
    return 0;
  }
  if (entries.length === 0) {
    const where = `${all ? "" : " in this project"}${since ? ` in the last ${since}` : ""}`;
    print(idleLine(`Nothing was logged${where}. Calls that pass are not logged.`));
    return 0;
  }

  const shown = process.stdout.isTTY && !since ? entries.slice(0, USUAL_COUNT) : entries;
  print(shown.map((entry) => entryLines(workspace, entry, all).join("\n")).join("\n\n"));
  const older = entries.length - shown.length;
  if (older > 0) print("", `${older} more. To see them, add --since 30d.`);
  return 0;
}

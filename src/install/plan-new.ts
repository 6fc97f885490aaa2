import { join } from "node:path";
import { isLink, kindOf } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { shown } from "../settings/workspace.ts";
import { addressOf } from "./command-line.ts";
import { readConfig } from "./config.ts";
import type { Plan } from "./plan.ts";
import { addEntry } from "./reconcile.ts";
import { settingsChange } from "./site-files.ts";
import { requireMergeable, type Snapshot } from "./snapshot.ts";
import { SYNTAXES, starterText } from "./starter-text.ts";

const INTERPRETERS = {
  node: "node",
  // On Windows, python3 only opens the Microsoft Store.
  python: process.platform === "win32" ? "python" : "python3",
  sh: "sh",
};

export interface Starter {
  name: string;
  event: string;
  matcher: string | undefined;
  language: keyof typeof SYNTAXES;
}

/** The language that a name such as `check.py` asks for. */
export function languageOf(name: string): Starter["language"] {
  return (
    (["python", "sh"] as const).find((key) => name.endsWith(SYNTAXES[key].extension)) ?? "node"
  );
}

export function planNew(snapshot: Snapshot, starter: Starter): Plan {
  const { workspace, site, settings } = snapshot;
  const { extension } = SYNTAXES[starter.language];
  const path = join(
    site.base,
    "hooks",
    starter.name.endsWith(extension) ? starter.name : starter.name + extension,
  );
  if (kindOf(path) || isLink(path)) {
    throw new Refusal(`${shown(workspace, path)} is there already. Choose another name.`);
  }
  const { event, matcher } = starter;
  requireMergeable(snapshot, ["hooks", event], "list");
  const command = `${INTERPRETERS[starter.language]} ${site.agent.launch.word(addressOf(workspace, site, path))}`;
  // The entry is the user's from here on, so nothing is recorded for `remove`.
  const start = { document: settings, undo: readConfig({}).undo };
  const draft = addEntry(site, start, { event, matcher, commands: { command } });
  const after = starterText(site.agent, starter, SYNTAXES[starter.language]);
  return {
    files: [
      { path, role: "script", before: undefined, after, executable: true },
      ...settingsChange(snapshot, draft),
    ],
    prune: [],
    results: [],
    warnings: [],
  };
}

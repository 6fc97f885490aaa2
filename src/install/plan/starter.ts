import { join } from "node:path";
import type { Site } from "../../agents/sites.ts";
import { Refusal } from "../../base/errors.ts";
import { isLink, kindOf } from "../../base/files.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { shown } from "../../settings/workspace.ts";
import { addressOf } from "../entries/command.ts";
import { readUndo } from "../entries/draft.ts";
import { addEntry } from "../entries/reconcile.ts";
import {
  openDraft,
  readSettingsFile,
  requireMergeable,
  settingsChange,
} from "../entries/settings-file.ts";
import type { FileChange, Plan } from "./plan.ts";
import { joinPlans } from "./plan.ts";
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

export function planNew(workspace: Workspace, site: Site, starter: Starter): Plan {
  const file = readSettingsFile(workspace, site);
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
  requireMergeable(workspace, file, ["hooks", event], "list");
  const command = `${INTERPRETERS[starter.language]} ${site.agent.launch.word(addressOf(workspace, site, path))}`;
  // The entry is the user's from here on, so nothing is recorded for `remove`.
  const draft = addEntry(site, openDraft(file, readUndo()), {
    isStarter: true,
    event,
    matcher,
    commands: { command },
  });
  const after = starterText(site.agent, starter, SYNTAXES[starter.language]);
  const script: FileChange = { path, role: "script", before: undefined, after, executable: true };
  return joinPlans([{ files: [script] }, settingsChange(workspace, file, draft)]);
}

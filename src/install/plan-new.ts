import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Agent } from "../agents/agent.ts";
import { isLink, kindOf } from "../base/files.ts";
import { Refusal } from "../base/refusal.ts";
import { eventOf } from "../settings/vocabulary.ts";
import { shown } from "../settings/workspace.ts";
import { addressOf } from "./command-line.ts";
import { readConfig } from "./config.ts";
import { packageFile } from "./package-files.ts";
import type { Plan } from "./plan.ts";
import { addEntry } from "./reconcile.ts";
import { settingsChange } from "./site-files.ts";
import { requireMergeable, type Snapshot } from "./snapshot.ts";

const LANGUAGES = {
  node: { extension: ".mjs", interpreter: "node" },
  // On Windows, python3 only opens the Microsoft Store.
  python: { extension: ".py", interpreter: process.platform === "win32" ? "python" : "python3" },
  sh: { extension: ".sh", interpreter: "sh" },
};

export interface Starter {
  name: string;
  event: string;
  matcher: string | undefined;
  language: keyof typeof LANGUAGES;
}

/** The language that a name such as `check.py` asks for. */
export function languageOf(name: string): Starter["language"] {
  return (
    (["python", "sh"] as const).find((key) => name.endsWith(LANGUAGES[key].extension)) ?? "node"
  );
}

const KINDS: Record<string, string> = {
  PreToolUse: "deny",
  PreSkillShellCommand: "block",
  PermissionRequest: "permission",
  Stop: "stop",
  SubagentStop: "stop",
  UserPromptSubmit: "prompt",
};

/** Which of a template's sections shows the right answer to an event. */
function kindFor(agent: Agent, event: string): string {
  const { feedsBack, blocks, takesContext } = eventOf(agent, event) ?? {};
  return (
    KINDS[event] ??
    (feedsBack ? "feedback" : blocks ? "block" : takesContext ? "context" : "observe")
  );
}

/** A template holds a section for each kind of event, each under a line such as `# @deny`. */
function starterText(agent: Agent, { language, event }: Starter): string {
  const template = readFileSync(
    packageFile(`templates/starters/hook${LANGUAGES[language].extension}`),
    "utf8",
  );
  const [head = "", ...rest] = template.split(/^(?:#|\/\/) @(\w+)\n/m);
  const section = rest[rest.indexOf(kindFor(agent, event)) + 1] ?? "";
  return `${(head + section).replaceAll("__EVENT__", event).trimEnd()}\n`;
}

export function planNew(snapshot: Snapshot, starter: Starter): Plan {
  const { workspace, site, settings } = snapshot;
  const { extension, interpreter } = LANGUAGES[starter.language];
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
  const command = `${interpreter} ${site.agent.launch.word(addressOf(workspace, site, path))}`;
  // The entry is the user's from here on, so nothing is recorded for `remove`.
  const start = { document: settings, undo: readConfig({}).undo };
  const draft = addEntry(site, start, { event, matcher, commands: { command } });
  const after = starterText(site.agent, starter);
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

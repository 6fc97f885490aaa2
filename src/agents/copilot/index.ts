import { dirname, join, resolve } from "node:path";
import type { JsonObject } from "../../base/json.ts";
import { member } from "../../settings/documents/tree.ts";
import { commandOf, inPowerShell, inSystemShell, ownEnv } from "../../settings/invocation.ts";
import type { Handler, Invocation } from "../../settings/source.ts";
import { switchesIn } from "../../settings/switches.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Agent, Progress, SettingsWatch } from "../agent.ts";
import { RULE_TEXT, type StarterTerms } from "../starter.ts";
import { bind, entries, launch } from "./entries.ts";
import { isHooksFile, loader } from "./loader.ts";
import { guest, rootOf, sources } from "./sources.ts";
import { ownSpelling, vocabulary } from "./vocabulary.ts";
import { copilotWire as wire } from "./wire.ts";

/** Copilot CLI also writes a line for each hook that it runs. */
function progressIn({ type }: JsonObject): Progress | undefined {
  return type === "assistant.turn_start" || type === "tool.execution_complete"
    ? "working"
    : undefined;
}

/** hookkit's entries have a file to themselves. */
const ENTRIES_FILE = "hooks/hookkit.json";

const watch: SettingsWatch = {
  inProject: [ENTRIES_FILE, "copilot/settings.json", "copilot/settings.local.json"].map(
    (file) => `.github/${file}`,
  ),
  elsewhere: (userFolder) => [ENTRIES_FILE, "settings.json"].map((file) => join(userFolder, file)),

  switchesIn: (root) => (member(root, "disableAllHooks")?.value ? ["disableAllHooks"] : []),
};

const USUAL_TIMEOUT = 30;

function invocation(workspace: Workspace, handler: Handler): Invocation {
  const { source, fields, commandKey } = handler;
  const root = rootOf(workspace);
  const variables = {
    COPILOT_CLI: "1",
    COPILOT_PROJECT_DIR: root,
    CLAUDE_PROJECT_DIR: root,
    ...(isHooksFile(source) ? { COPILOT_HOOK_DIR: dirname(source.file) } : {}),
    ...ownEnv(handler),
  };
  const place = { cwd: resolve(root, String(fields.cwd ?? ".")), variables };
  if (commandKey === "powershell") return { ...place, ...inPowerShell(commandOf(handler)) };
  if (commandKey !== "exec") return { ...place, ...inSystemShell(handler) };
  return { ...place, shell: undefined, argv: [fields.exec, fields.args ?? []].flat().map(String) };
}

function starter(event: string, { section }: StarterTerms): Partial<StarterTerms> {
  if (section === "observe") return { section: "silent" };
  if (section === "permission") {
    return {
      tool: "toolName",
      input: "toolInput",
      answer: { behavior: "deny", message: RULE_TEXT },
    };
  }
  return ownSpelling(event) === event ? { tool: "toolName", input: "toolArgs" } : {};
}

export const copilot: Agent = {
  ...vocabulary,
  folder: wire.folder,
  // People keep git's hooks in .github/hooks too.
  signs: ["copilot-instructions.md", "copilot", "instructions", "agents", "hooks/*.json"].map(
    (name) => `${wire.folder}/${name}`,
  ),
  wire,
  bind,
  watch,
  progressIn,
  files: { user: ENTRIES_FILE, project: ENTRIES_FILE },
  sources,
  guest,
  loader,
  entries,
  launch,
  trustStep: (_workspace, scope) =>
    scope === "user"
      ? undefined
      : "Copilot CLI runs a project's hooks only in a folder that you trust. It asks when it starts there.",
  limits: {
    sessionStart: "does not run again after the conversation is compacted",
    stop: "cannot tell plan mode from other work",
  },
  offSwitch(source, loaded) {
    // In a hooks file it is for that file alone.
    const deciding = loaded.filter((other) => other === source || !isHooksFile(other));
    const managed = loaded.filter(
      ({ origin }) => origin === "managed" && source.origin !== "managed",
    );
    return [
      ...switchesIn(deciding, ["disableAllHooks"], true, '"disableAllHooks": true'),
      ...switchesIn(managed, ["allowManagedHooksOnly"], true, '"allowManagedHooksOnly": true'),
    ][0];
  },
  shell: "bash",
  projectVariable: "COPILOT_PROJECT_DIR",
  variables: ["COPILOT_PROJECT_DIR", "COPILOT_HOOK_DIR", "CLAUDE_PROJECT_DIR"],
  invocation,
  secondsFor: ({ fields }) => Number(fields.timeoutSec ?? fields.timeout ?? USUAL_TIMEOUT),
  starter,
};

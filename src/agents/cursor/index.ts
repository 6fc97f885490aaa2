import { basename, dirname, join } from "node:path";
import { jsonFile, startFolderOf, userAndProjectFiles } from "../../settings/files.ts";
import { inSystemShell, timeoutOr } from "../../settings/invocation.ts";
import type { Handler, Invocation, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import type { Agent, Guest, SettingsWatch } from "../agent.ts";
import { settingsFiles } from "../claude/sources.ts";
import { publishedHookFiles } from "../plugins.ts";
import { RULE_TEXT, type StarterTerms } from "../starter.ts";
import { bind, entries, launch } from "./entries.ts";
import { loader } from "./loader.ts";
import { vocabulary } from "./vocabulary.ts";
import { cursorWire as wire } from "./wire.ts";

export const FILE = "hooks.json";

const MANAGED: Record<string, string> = {
  darwin: "/Library/Application Support/Cursor",
  win32: "C:\\ProgramData\\Cursor",
};
const MANAGED_FILE = join(MANAGED[process.platform] ?? "/etc/cursor", FILE);

const watch: SettingsWatch = {
  inProject: [`.cursor/${FILE}`],
  elsewhere: (userFolder) => [join(userFolder, FILE), MANAGED_FILE],

  switchesIn: () => [],
};

const NOT_RUN = "hookkit follows Cursor's documentation, and has not been tested in Cursor itself.";

function filesFor(workspace: Workspace): SourceFile[] {
  return [
    ...userAndProjectFiles(workspace, wire.userFolder(workspace), wire.folder, FILE),
    jsonFile("managed", MANAGED_FILE),
    // A manifest has a `version` of its own, and is no hook file.
    ...publishedHookFiles(workspace.project, ".cursor-plugin").filter(
      ({ file }) => basename(file) !== "plugin.json",
    ),
  ];
}

const guest: Guest = {
  async sources(workspace, load) {
    const sources = await load(settingsFiles(workspace));
    // Cursor translates two tool names in matchers, and nothing in the payload.
    for (const handler of sources.flatMap(({ handlers }) => handlers)) {
      handler.matcher = handler.matcher
        ?.replace(/\bBash\b/g, "Shell")
        .replace(/\bEdit\b/g, "Write");
    }
    return sources;
  },
};

function invocation(workspace: Workspace, handler: Handler): Invocation {
  const project = startFolderOf(workspace, handler.source);
  const { origin, file, pluginRoot } = handler.source;
  return {
    ...inSystemShell(handler),
    cwd: origin === "user" || origin === "managed" ? dirname(file) : (pluginRoot ?? project),
    variables: {
      CURSOR_PROJECT_DIR: project,
      CLAUDE_PROJECT_DIR: project,
      CURSOR_VERSION: "test",
      ...(pluginRoot && { CURSOR_PLUGIN_ROOT: pluginRoot, CLAUDE_PLUGIN_ROOT: pluginRoot }),
    },
  };
}

function starter(event: string, { section }: StarterTerms): Partial<StarterTerms> {
  if (section === "observe") return { section: "silent" };
  if (section === "prompt") return { answer: { continue: false, user_message: RULE_TEXT } };
  const isForOneTool = event === "beforeShellExecution" || event === "beforeReadFile";
  return {
    repeated: "loop_count",
    ...(isForOneTool && { tool: "hook_event_name", input: undefined }),
  };
}

export const cursor: Agent = {
  ...vocabulary,
  folder: wire.folder,
  signs: [wire.folder, ".cursorrules"],
  wire,
  bind,
  watch,
  files: { user: FILE, project: FILE },
  sources: (workspace, load) => load(filesFor(workspace)),
  guest,
  loader,
  entries,
  launch,
  trustStep: (_workspace, scope) =>
    scope === "user"
      ? NOT_RUN
      : `Cursor runs a project's hooks only in a workspace that you trust. ${NOT_RUN}`,
  limits: {
    sessionStart: "runs only in a new session, and Cursor does not wait for it",
    waiting:
      "learns only that a turn has ended, since there is no event for an approval or a question",
  },
  shell: "bash",
  projectVariable: "CURSOR_PROJECT_DIR",
  variables: ["CURSOR_PROJECT_DIR", "CURSOR_VERSION", "CLAUDE_PROJECT_DIR"],
  invocation,
  secondsFor: (handler) => timeoutOr(handler, 60),
  identity: ({ event, fields }) => JSON.stringify([event, fields.command]),
  starter,
};

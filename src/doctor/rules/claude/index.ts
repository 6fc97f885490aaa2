import { dirname, join } from "node:path";
import { vocabulary } from "../../../agents/claude/vocabulary.ts";
import { claudeWire } from "../../../agents/claude/wire.ts";
import { isSettings } from "../../../settings/source.ts";
import type { Rule } from "../../rule.ts";
import { adviceUnseen } from "../advice-unseen.ts";
import { answerIgnored, brokenAnswer } from "../answer-ignored.ts";
import { feedbackExits1 } from "../feedback-exits-1.ts";
import { fieldNeverSent } from "../field-never-sent.ts";
import { fileNeverRead, type MisplacedFile } from "../file-never-read.ts";
import { guardExits1 } from "../guard-exits-1.ts";
import { relativePath } from "../relative-path.ts";
import { stopNeverYields } from "../stop-never-yields.ts";
import { variableQuoting } from "../variable-quoting.ts";
import { denyRuleDoesNothing } from "./deny-rule-does-nothing.ts";
import { emptyUpdatedInput } from "./empty-updated-input.ts";
import { execForm } from "./exec-form.ts";
import { ifNeverHolds } from "./if-never-holds.ts";
import { noTerminal } from "./no-terminal.ts";
import { notebookPathUnread } from "./notebook-path-unread.ts";
import { reasonOnStdout } from "./reason-on-stdout.ts";
import { worktreePathUnprinted } from "./worktree-path-unprinted.ts";

const IN_FOLDER = [
  ...["hooks.json", "hooks.local.json", "hooks.yaml", "hooks.yml", "config.json", "setting.json"],
  ...["settings.jsonc", "settings.json5", "settings.yaml", "settings.yml", "settings.toml"],
  ...["settings-local.json", "local.settings.json", "hooks/hooks.json", "hooks/settings.json"],
];
const IN_PLUGIN = [".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json"];

const unreadFiles = fileNeverRead(vocabulary, (workspace) => {
  const { project, home } = workspace;
  const user = claudeWire.userFolder(workspace);
  const inFolder = (
    scope: MisplacedFile["scope"],
    base: string,
    names: string[],
  ): MisplacedFile[] =>
    names.map((name) => ({ scope, file: join(base, name), home: join(base, "settings.json") }));
  // The client keeps its own state in .claude.json, and takes no settings from it.
  const state = dirname(user) === home ? "../.claude.json" : ".claude.json";
  return [
    ...inFolder("user", user, [...IN_FOLDER, state]),
    ...inFolder("project", join(project, claudeWire.folder), [...IN_FOLDER, "../.claude.json"]),
    ...IN_PLUGIN.map((name) => ({
      scope: "project" as const,
      file: join(project, name),
      home: join(project, "hooks/hooks.json"),
    })),
  ];
});

/** A hook starts in whichever folder the model has changed to. */
const pathAfterCd = relativePath(({ project }, { source, event, matcher }) => {
  const comesFirst = event === "Setup" || (event === "SessionStart" && matcher === "startup");
  if (source.pluginRoot) return { folder: source.pluginRoot, spelling: "$CLAUDE_PLUGIN_ROOT" };
  return comesFirst ? undefined : { folder: project, spelling: "$CLAUDE_PROJECT_DIR" };
});

const PLUGIN_ROOT = /\$(?:\{CLAUDE_PLUGIN_ROOT\}|CLAUDE_PLUGIN_ROOT\b)/;

const pluginRootOutsidePlugin: Rule = {
  name: "variable-never-set",
  summary: "A hook reads a variable that the agent does not set",
  check: ({ hooks }) =>
    hooks
      .filter(({ handler, text }) => {
        const { source, fields } = handler;
        return isSettings(source) && PLUGIN_ROOT.test([text, fields.args].flat().join(" "));
      })
      .map(({ at }) => ({
        severity: "error",
        at,
        message: "$CLAUDE_PLUGIN_ROOT is set only for a plugin's hooks, so this one never runs",
        fix: "Name the script from the project's root.",
      })),
};

export const CLAUDE_RULES: Rule[] = [
  unreadFiles,
  denyRuleDoesNothing,
  ifNeverHolds,
  execForm,
  pathAfterCd,
  variableQuoting,
  pluginRootOutsidePlugin,
  guardExits1(["WorktreeCreate"]),
  feedbackExits1,
  stopNeverYields,
  reasonOnStdout,
  answerIgnored,
  brokenAnswer,
  adviceUnseen,
  emptyUpdatedInput,
  fieldNeverSent,
  notebookPathUnread,
  noTerminal,
  worktreePathUnprinted,
];

import { dirname, join } from "node:path";
import { vocabulary } from "../../../agents/claude/vocabulary.ts";
import { claudeWire } from "../../../agents/claude/wire.ts";
import { fileNeverRead, type Mistake } from "../file-never-read.ts";

const IN_FOLDER = [
  ...["hooks.json", "hooks.local.json", "hooks.yaml", "hooks.yml", "config.json", "setting.json"],
  ...["settings.jsonc", "settings.json5", "settings.yaml", "settings.yml", "settings.toml"],
  ...["settings-local.json", "local.settings.json", "hooks/hooks.json", "hooks/settings.json"],
];
const IN_PLUGIN = [".claude-plugin/hooks.json", ".claude-plugin/hooks/hooks.json"];

export const unreadFiles = fileNeverRead(vocabulary, (workspace) => {
  const { project, home } = workspace;
  const user = claudeWire.userFolder(workspace);
  const inFolder = (scope: Mistake["scope"], base: string, names: string[]): Mistake[] =>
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

import { basename, join } from "node:path";
import { userBase } from "../../agents/sites.ts";
import { attempt } from "../../base/errors.ts";
import { readExactly } from "../../base/read-file.ts";
import type { Finding } from "../../checks/finding.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";

/** Where people put hooks by mistake, from the agent's folder. */
const MISTAKES: Record<string, string[]> = {
  claude: [
    ...["hooks.json", "hooks.local.json", "hooks.yaml", "hooks.yml", "config.json", "setting.json"],
    ...["settings.jsonc", "settings.json5", "settings.yaml", "settings.yml", "settings.toml"],
    ...["settings-local.json", "local.settings.json", "hooks/hooks.json", "hooks/settings.json"],
    ...["../.claude-plugin/hooks.json", "../.claude-plugin/hooks/hooks.json"],
  ],
  codex: [
    "hooks.local.json",
    "config.local.toml",
    "settings.json",
    "config.json",
    "hooks.toml",
    "hooks/hooks.json",
  ],
};

export const fileNeverRead: Rule = {
  name: "file-never-read",
  summary: "Hooks are in a file that the agent never reads",
  check: ({ workspace, agents, allSources, covers }) =>
    agents.flatMap((agent) => {
      const bases = [
        ...(covers("user") ? [userBase(workspace, agent)] : []),
        ...(covers("project") ? [join(workspace.project, agent.folder)] : []),
      ];
      const event = new RegExp(`\\b(?:${Object.keys(agent.events).join("|")})["']?\\s*[:\\]]`);
      return bases.flatMap((base) =>
        (MISTAKES[agent.name] ?? []).flatMap((name): Finding[] => {
          const file = join(base, name);
          // A hook may read the file itself, and a plugin's manifest may name it.
          const isUsed = allSources.some(
            (source) => source.file === file || source.text.includes(`/${basename(file)}`),
          );
          const text = isUsed ? undefined : attempt(() => readExactly(file));
          if (!text || !event.test(text) || !/["']?command["']?\s*[:=]/.test(text)) return [];
          const home = name.startsWith("..")
            ? join(base, "../hooks/hooks.json")
            : join(base, agent.files.project ?? "");
          const message = `${agent.title} never reads this file, so its hooks never run`;
          return [
            {
              severity: "error",
              at: { file, text, offset: 0 },
              message,
              fix: `Move them to ${shown(workspace, home)}.`,
            },
          ];
        }),
      );
    }),
};

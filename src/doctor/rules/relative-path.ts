import { relative } from "node:path";
import { forwardSlashes } from "../../base/paths.ts";
import { atField } from "../../checks/finding.ts";
import { rootInShell } from "../../settings/invocation.ts";
import { shown } from "../../settings/workspace.ts";
import type { Rule } from "../rule.ts";

// These fire before the model can have changed folder.
const AT_THE_ROOT = ["Setup"];

export const relativePath: Rule = {
  name: "relative-path",
  summary: "A script's path depends on the current folder",
  check: ({ workspace, commands }) =>
    commands.flatMap(({ handler, scripts }) => {
      const { source, event, matcher } = handler;
      const { projectVariable } = source.agent;
      const script = scripts.find(({ relative, exists }) => relative && exists);
      const atStart =
        AT_THE_ROOT.includes(event) || (event === "SessionStart" && matcher === "startup");
      // Outside git, Codex loads a project's hooks only when it is started in that very folder.
      if (!script || (projectVariable ? atStart : !workspace.git)) return [];
      const root = source.pluginRoot ? "$CLAUDE_PLUGIN_ROOT" : rootInShell(source.agent);
      const from =
        source.pluginRoot ?? (projectVariable ? workspace.project : (workspace.git?.root ?? ""));
      return {
        severity: "warning",
        at: atField(handler, "command"),
        message: `${shown(workspace, script.path)} is named from the current folder, so it is not found once the agent is in another`,
        fix: `Use "${root}/${forwardSlashes(relative(from, script.path))}".`,
      };
    }),
};

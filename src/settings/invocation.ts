import type { Handler, Source } from "./source.ts";
import type { Workspace } from "./workspace.ts";

/** The variables that the agent itself sets for a hook from this source. */
export function hookVariables({ project }: Workspace, source: Source): Record<string, string> {
  const { projectVariable } = source.agent;
  if (!projectVariable) return {};
  const plugin = source.pluginRoot ? { CLAUDE_PLUGIN_ROOT: source.pluginRoot } : {};
  return { [projectVariable]: project, CLAUDECODE: "1", ...plugin };
}

/** With `args`, Claude Code starts the program with no shell, and fills in only its own placeholders. */
export function execFormOf(
  workspace: Workspace,
  { source, fields }: Handler,
): string[] | undefined {
  if (!Array.isArray(fields.args) || !source.agent.handlers.command?.optional.args) {
    return undefined;
  }
  const variables = hookVariables(workspace, source);
  return [fields.command, ...fields.args].map((word) =>
    String(word).replace(/\$\{(CLAUDE_\w+)\}/g, (all, name: string) => variables[name] ?? all),
  );
}

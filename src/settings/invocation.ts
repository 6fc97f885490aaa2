import { eventOf } from "../agents/agent.ts";
import { member } from "../documents/tree.ts";
import { droppingFault, type Handler, isSettings, type Source } from "./source.ts";
import type { Workspace } from "./workspace.ts";

const DEFAULT_TIMEOUT = 600;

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

/** The `env` that the loaded settings give to hooks. */
export function settingsEnv(sources: Source[]): Record<string, string> {
  const entries = sources
    .filter((source) => isSettings(source) && source.format === "json" && !droppingFault(source))
    .flatMap((source) => member(source.root, "env")?.children ?? [])
    .flatMap(({ key, value }) => (key === undefined ? [] : [[key, String(value)]]));
  return Object.fromEntries(entries);
}

/** The seconds that the agent gives a handler. */
export function timeoutOf({ source, event, fields }: Handler): number {
  return Number(fields.timeout ?? eventOf(source.agent, event)?.timeout ?? DEFAULT_TIMEOUT);
}

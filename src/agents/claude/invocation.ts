import { commandOf, inPowerShell, inShell } from "../../settings/invocation.ts";
import type { Handler, Invocation } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";

const PLACEHOLDER = /\$\{(CLAUDE_\w+)\}/g;

export function invocation({ cwd, project }: Workspace, handler: Handler): Invocation {
  const { source, fields } = handler;
  const variables: Record<string, string> = {
    CLAUDE_PROJECT_DIR: project,
    CLAUDECODE: "1",
    ...(source.pluginRoot ? { CLAUDE_PLUGIN_ROOT: source.pluginRoot } : {}),
  };
  const command = commandOf(handler);
  // Its hooks follow the model's `cd`.
  const place = { cwd, variables };
  if (Array.isArray(fields.args)) {
    // With no shell between, only the client's own placeholders are filled in.
    const argv = [command, ...fields.args].map((word) =>
      String(word).replace(PLACEHOLDER, (all, name: string) => variables[name] ?? all),
    );
    return { ...place, shell: undefined, argv };
  }
  if (fields.shell === "powershell") {
    return { ...place, ...inPowerShell(command.replace(PLACEHOLDER, "${env:$1}")) };
  }
  return {
    ...place,
    ...inShell(process.platform === "win32" ? "bash" : source.agent.shell, command),
  };
}

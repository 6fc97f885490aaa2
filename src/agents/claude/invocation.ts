import { delimiter, dirname, join } from "node:path";
import { type Environment, isExecutable } from "../../base/programs.ts";
import { commandOf, inPowerShell, inShell } from "../../settings/invocation.ts";
import type { Handler, Invocation } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";

const PLACEHOLDER = /\$\{(CLAUDE_\w+)\}/g;

/** The bash beside git. The one on PATH may be that of Windows' Linux subsystem. */
function gitBash(env: Environment): string | undefined {
  const withGit = (env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isExecutable(join(folder, "git.exe")));
  const installs = [join(env.ProgramFiles ?? "C:\\Program Files", "Git"), ...withGit.map(dirname)];
  const candidates = installs.map((folder) => join(folder, "bin/bash.exe"));
  return [env.CLAUDE_CODE_GIT_BASH_PATH ?? [], candidates].flat().find(isExecutable);
}

export function invocation({ cwd, project, env }: Workspace, handler: Handler): Invocation {
  const { source, fields } = handler;
  const variables: Record<string, string> = {
    CLAUDE_PROJECT_DIR: project,
    CLAUDECODE: "1",
    ...(source.pluginRoot ? { CLAUDE_PLUGIN_ROOT: source.pluginRoot } : {}),
  };
  const command = commandOf(handler);
  // Claude Code's hooks follow the model's `cd`.
  const place = { cwd, variables };
  if (Array.isArray(fields.args)) {
    // With no shell between, only the client's own placeholders are filled in.
    const argv = [command, ...fields.args].map((word) =>
      String(word).replace(PLACEHOLDER, (all, name: string) => variables[name] ?? all),
    );
    return { ...place, shell: undefined, argv };
  }
  const shell = process.platform === "win32" ? gitBash(env) : source.agent.shell;
  if (shell && fields.shell !== "powershell") return { ...place, ...inShell(shell, command) };
  return { ...place, ...inPowerShell(command.replace(PLACEHOLDER, "${env:$1}")) };
}

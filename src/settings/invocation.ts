import { member, members, type Node } from "./documents/tree.ts";
import type { Handler, Host, Invocation, Source } from "./source.ts";
import { loadedSettings } from "./switches.ts";
import { eventOf } from "./vocabulary.ts";

type Start = Pick<Invocation, "shell" | "argv">;

export const GIT_ROOT = "$(git rev-parse --show-toplevel)";

/** How a command names the project's root in this agent. */
export function rootInShell({ projectVariable }: Host): string {
  return projectVariable ? `$${projectVariable}` : GIT_ROOT;
}

export function commandOf({ fields, commandKey }: Handler): string {
  return String(fields[commandKey]);
}

export function inPowerShell(command: string): Start {
  const program = process.platform === "win32" ? "powershell" : "pwsh";
  return { shell: "powershell", argv: [program, "-NoProfile", "-Command", command] };
}

export function inShell(program: string, command: string): Start {
  return { shell: "posix", argv: [program, "-c", command] };
}

/** In the agent's own shell, or in PowerShell on Windows. */
export function inSystemShell(handler: Handler, command = commandOf(handler)): Start {
  return process.platform === "win32"
    ? inPowerShell(command)
    : inShell(handler.source.agent.shell, command);
}

/** A handler's `timeout` in seconds, else its event's, else the agent's usual one. */
export function timeoutOr({ source, event, fields }: Handler, usual: number): number {
  return Number(fields.timeout ?? eventOf(source.agent, event)?.timeout ?? usual);
}

/** The variables in a handler's own `env`, for an agent that has that key. */
export function ownEnv({ node }: Handler): Record<string, string> {
  return textValues(member(node, "env"));
}

export function textValues(object: Node | undefined): Record<string, string> {
  return Object.fromEntries(members(object).map(({ key, value }) => [key, String(value)]));
}

/** The variables that the loaded settings give to hooks. */
export function settingsEnv(sources: Source[]): Record<string, string> {
  const each = loadedSettings(sources).map((source) => source.agent.settingsEnv?.(source) ?? {});
  return Object.fromEntries(each.flatMap(Object.entries));
}

import { singleQuoted } from "../../base/text.ts";
import { startFolderOf } from "../../settings/files.ts";
import { commandOf, inSystemShell, ownEnv } from "../../settings/invocation.ts";
import type { Handler, Invocation } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";

// The client rewrites a command twice before a shell sees it.

const ANY_VARIABLE = /\$(?:(\w+)|\{(\w+)(?::-([^${}]*))?\})/g;

/** Gemini CLI replaces these variables, if they have no braces, with a path that is quoted already. */
export const FOLDER_VARIABLE = /\$(?:GEMINI_PROJECT_DIR|GEMINI_CWD|CLAUDE_PROJECT_DIR)/g;

export const VARIABLES = ["GEMINI_PROJECT_DIR", "GEMINI_CWD", "CLAUDE_PROJECT_DIR"];

/** On loading its settings it fills in its own environment, whatever the quotes. */
function asLoaded({ env }: Workspace, command: string): string {
  return command.replace(ANY_VARIABLE, (all, bare?: string, braced?: string, fallback?: string) => {
    const name = bare ?? braced ?? "";
    const value = VARIABLES.includes(name) ? undefined : env[name];
    return (fallback === undefined ? value : value || fallback) ?? all;
  });
}

export function quotedFolder(path: string): string {
  if (process.platform === "win32") return `'${path.replaceAll("'", "''")}'`;
  if (path.includes("'")) return `"${path.replace(/["\\$`!]/g, "\\$&")}"`;
  return /["\s\\]/.test(path)
    ? singleQuoted(path)
    : path.replace(/[#!$&()*,:;<=>?@[\]^`{|}]/g, "\\$&");
}

export function invocation(workspace: Workspace, handler: Handler): Invocation {
  const project = startFolderOf(workspace, handler.source);
  const command = asLoaded(workspace, commandOf(handler)).replace(FOLDER_VARIABLE, () =>
    quotedFolder(project),
  );
  const variables = {
    ...Object.fromEntries(VARIABLES.map((name) => [name, project])),
    GEMINI_SESSION_ID: "test",
    ...ownEnv(handler),
  };
  return { ...inSystemShell(handler, command), cwd: project, variables };
}

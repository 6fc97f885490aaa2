import { basename, join, relative, resolve } from "node:path";
import { agentFlag, GIT_ROOT } from "../agents/agent.ts";
import { isInside } from "../base/files.ts";
import { forwardSlashes } from "../base/paths.ts";
import { realPath } from "../base/real-path.ts";
import type { Site } from "../settings/sites.ts";
import type { Handler } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";

function slashes(path: string): string {
  return process.platform === "win32" ? forwardSlashes(path) : path;
}

function inDoubleQuotes(path: string): string {
  return slashes(path).replace(/["$`\\]/g, "\\$&");
}

/** A path as a site's commands name it, quoted, so that it holds wherever that file is loaded. */
export function commandPath(workspace: Workspace, site: Site, path: string): string {
  const { project, home, git } = workspace;
  const from = (start: string, folder: string): string =>
    `"${start}${inDoubleQuotes(relative(folder, path))}"`;
  if (site.scope === "user" && isInside(path, home)) return from("$HOME/", home);
  // Local settings also load in subfolders and worktrees, where the project variable points elsewhere.
  if (site.scope !== "project") return `"${inDoubleQuotes(path)}"`;
  if (site.agent.projectVariable) return from(`\${${site.agent.projectVariable}}/`, project);
  return git && git.root !== home ? from(`${GIT_ROOT}/`, git.root) : from("", project);
}

export function recipeCommand(workspace: Workspace, site: Site, name: string): string {
  return `node ${commandPath(workspace, site, join(site.folder, name))}${agentFlag(site.agent)}`;
}

/** The script in hookkit's folder that a handler names. That is what makes it hookkit's. */
export function scriptNamedBy(site: Site, { fields }: Handler): string | undefined {
  const line = forwardSlashes([fields.command, fields.args].flat().join(" "));
  if (!line.includes("hookkit")) return undefined;
  // The user's folder can have any name.
  const base = site.scope === "user" ? "" : `\\${site.agent.folder}`;
  const folder = basename(site.folder);
  return new RegExp(`${base}["']?/+hooks/+${folder}/+([a-z-]+)(?![^"'\\s;&|)])`).exec(line)?.[1];
}

/**
 * Where a command leads, if it has the plain form that hookkit writes. Nothing if someone has
 * made more of it: such a command is the user's to keep, and not one to take on trust.
 */
export function plainTarget(workspace: Workspace, { fields }: Handler): string | undefined {
  const { project, home, git } = workspace;
  const plain =
    /^node "(\$HOME|\$\{CLAUDE_PROJECT_DIR\}|\$\(git rev-parse --show-toplevel\))?((?:[^"$`\\]|\\.)*)"(?: --agent \w+)?$/;
  const [, start, rest] = (!fields.args && plain.exec(String(fields.command))) || [];
  if (rest === undefined) return undefined;
  const folder = start === "$HOME" ? home : start === GIT_ROOT ? (git?.root ?? "") : project;
  const path = rest.replace(/\\(["$`\\])/g, "$1");
  return realPath(resolve(project, start ? folder + path : path));
}

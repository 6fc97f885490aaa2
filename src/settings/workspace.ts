import { homedir } from "node:os";
import { relative } from "node:path";
import { Refusal } from "../base/errors.ts";
import { isInside, kindOf } from "../base/files.ts";
import { findGitTree, type GitTree } from "../base/git-tree.ts";
import { forwardSlashes } from "../base/paths.ts";
import type { Environment } from "../base/programs.ts";
import { realPath } from "../base/real-path.ts";
import { positionIn } from "./documents/tree.ts";
import { findProject } from "./project.ts";

/** Where hookkit was started, and for whom. */
export interface Workspace {
  cwd: string;
  project: string;
  home: string;
  env: Environment;
  git: GitTree | undefined;
}

export function openWorkspace(folder: string, markers: readonly string[]): Workspace {
  const cwd = realPath(folder);
  if (kindOf(cwd) !== "folder") throw new Refusal(`${folder} is not a folder.`);
  const home = realPath(homedir());
  const project = findProject(cwd, { home, markers }) ?? cwd;
  return { cwd, project, home, env: process.env, git: findGitTree(project) };
}

/** A path as people name it: from the project, from `~`, or whole. Always with forward slashes. */
export function shown({ project, home }: Workspace, path: string): string {
  const inHome = isInside(path, home);
  if (isInside(path, project) && !(inHome && isInside(home, project))) {
    return forwardSlashes(relative(project, path)) || ".";
  }
  return forwardSlashes(inHome ? `~/${relative(home, path)}` : path);
}

/** A place in a file as people name it: `.claude/settings.json:12`. */
export function shownAt(
  workspace: Workspace,
  { file, text }: { file: string; text: string },
  offset: number,
): string {
  return `${shown(workspace, file)}:${positionIn(text, offset).line}`;
}

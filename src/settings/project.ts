import { join, relative } from "node:path";
import { isInside, isSamePath, kindOf, upToCeiling } from "../base/files.ts";
import { findGitTree } from "../base/git-tree.ts";

export interface ProjectSearch {
  home: string;
  /** The names that make a folder a project's root. */
  markers: readonly string[];
}

/** The nearest folder upward with a marker. The search stops short of the home folder. */
export function findProject(from: string, { home, markers }: ProjectSearch): string | undefined {
  for (const folder of upToCeiling(from)) {
    if (isSamePath(folder, home)) break;
    if (markers.some((marker) => kindOf(join(folder, marker)))) return folder;
  }
  return undefined;
}

/**
 * The project's root in the tree that the agent is working in. That is the session's project,
 * unless the agent has gone into another worktree of it, or into another project.
 */
export function workingRoot(
  project: string | undefined,
  cwd: string,
  search: ProjectSearch,
): string {
  if (project === undefined) return findProject(cwd, search) ?? cwd;
  const [here, there] = [findGitTree(cwd), findGitTree(project)];
  if (here && there && here.root !== there.root && here.commonDir === there.commonDir) {
    return join(here.root, relative(there.root, project));
  }
  const inOtherTree = here?.main !== undefined && here.root !== there?.root;
  if (isInside(cwd, project) && !inOtherTree) return project;
  return findProject(cwd, search) ?? project;
}

import { join, relative } from "node:path";
import { isInside, kindOf, upward } from "../base/files.ts";
import { findGitTree } from "../base/git-tree.ts";
import { ADAPTERS } from "./adapters/index.ts";

/** The nearest folder upward with an agent's folder or `.git`, never the home folder. */
export function findProject(from: string, home: string): string | undefined {
  const markers = [...Object.values(ADAPTERS).map(({ folder }) => folder), ".git"];
  return upward(from).find(
    (folder) => folder !== home && markers.some((marker) => kindOf(join(folder, marker))),
  );
}

/**
 * The project's root in the tree that the agent is working in. That is the session's project,
 * unless the agent has gone into another worktree of it, or into another project.
 */
export function workingRoot(project: string | undefined, cwd: string, home: string): string {
  if (project === undefined) return findProject(cwd, home) ?? cwd;
  const [here, there] = [findGitTree(cwd), findGitTree(project)];
  if (here && there && here.root !== there.root && here.commonDir === there.commonDir) {
    return join(here.root, relative(there.root, project));
  }
  const inOtherTree = here?.main !== undefined && here.root !== there?.root;
  if (isInside(cwd, project) && !inOtherTree) return project;
  return findProject(cwd, home) ?? project;
}

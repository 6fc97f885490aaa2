import { delimiter, isAbsolute } from "node:path";
import { isInside } from "../base/files.ts";
import type { Environment } from "../base/programs.ts";
import { realPath } from "../base/real-path.ts";
import type { Workspace } from "./workspace.ts";

function withPath(env: Environment, keep: (folder: string) => boolean): Environment {
  // Windows spells it Path, and a plain object would end up with both.
  const others = Object.entries(env).filter(([name]) => name.toUpperCase() !== "PATH");
  const PATH = (env.PATH ?? "").split(delimiter).filter(keep).join(delimiter);
  return { ...Object.fromEntries(others), PATH };
}

/** The user's environment as an agent has it: without the folders that npx adds to PATH. */
export function agentEnv({ env }: Workspace): Environment {
  return withPath(env, (folder) => !/node_modules[\\/]\.bin$/.test(folder));
}

/** The same with no folder of the project on PATH, where a stranger could keep a `git` of their own. */
export function trustedEnv(workspace: Workspace): Environment {
  const { project, home } = workspace;
  const isSafe = (folder: string): boolean =>
    isAbsolute(folder) && (isInside(home, project) || !isInside(realPath(folder), project));
  // Windows looks in the current folder first, unless told not to.
  return { ...withPath(agentEnv(workspace), isSafe), NoDefaultCurrentDirectoryInExePath: "1" };
}

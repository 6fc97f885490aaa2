import { join, relative } from "node:path";
import type { Scope } from "../agents/agent.ts";
import { codex as agent } from "../agents/codex/index.ts";
import { isInside, kindOf, upward } from "../base/files.ts";
import { loadAll } from "./load.ts";
import { userBase } from "./sites.ts";
import type { Source, SourceFile } from "./source.ts";
import type { Workspace } from "./workspace.ts";

export function codexSources(workspace: Workspace): Promise<Source[]> {
  const { project, git } = workspace;
  const filesIn = (origin: Scope, base: string, dormant?: string): SourceFile[] => [
    { agent, origin, file: join(base, "hooks.json"), format: "json", dormant },
    { agent, origin, file: join(base, "config.toml"), format: "toml", dormant },
  ];
  // Every .codex from the repository's root down to the project loads.
  const bases = upward(project)
    .filter((folder) => isInside(folder, git?.root ?? project))
    .map((folder) => join(folder, ".codex"))
    .filter(kindOf)
    .reverse();
  const inProject = bases.flatMap((base) => {
    if (!git?.main) return filesIn("project", base);
    return [
      ...filesIn("project", join(git.main, relative(git.root, base))),
      ...filesIn("project", base, "not in a linked worktree, which uses the main checkout's"),
    ];
  });
  return loadAll([...filesIn("user", userBase(workspace, agent)), ...inProject]);
}

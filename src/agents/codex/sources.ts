import { join, relative } from "node:path";
import { isInside, kindOf, upward } from "../../base/files.ts";
import type { Load } from "../../settings/load.ts";
import type { Scope, Source, SourceFile } from "../../settings/source.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { codexWire } from "./wire.ts";

export function sources(workspace: Workspace, load: Load): Promise<Source[]> {
  const { project, git } = workspace;
  const filesIn = (origin: Scope, base: string, dormant?: string): SourceFile[] => [
    { origin, file: join(base, "hooks.json"), format: "json", dormant },
    { origin, file: join(base, "config.toml"), format: "toml", dormant },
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
  return load([...filesIn("user", codexWire.userFolder(workspace)), ...inProject]);
}

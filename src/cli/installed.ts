import { join } from "node:path";
import { AGENTS } from "../agents/index.ts";
import { sitesOf } from "../agents/sites.ts";
import { readIfAble, realDisk } from "../base/files.ts";
import { oldFolderOf } from "../install/migrate/old-install.ts";
import { isFormat1, readHeader } from "../install/stamp.ts";
import { readConfig } from "../run/config.ts";
import { installFolders } from "../run/scopes.ts";
import type { Workspace } from "../settings/workspace.ts";

// What is installed here, by name alone. It needs no recipe's code, so the folder's `cli` can ask.

export interface InUse {
  name: string;
  /** The recipe's script, if that is of format 1, which knows no pauses. */
  tooOld?: string;
}

/** In any scope, for any agent, and in any format. */
export function recipesInUse(workspace: Workspace): InUse[] {
  const named = installFolders(workspace.project, workspace.home)
    .flatMap(({ folder }) => Object.keys(readConfig(folder).config?.recipes ?? {}))
    .map((name) => ({ name }));
  const old = sitesOf(workspace, AGENTS)
    .map(oldFolderOf)
    .flatMap((folder) =>
      realDisk.list(folder).flatMap(({ name }) => {
        const version = readHeader(readIfAble(join(folder, name)) ?? "")?.version;
        return version ? { name, ...(isFormat1(version) && { tooOld: join(folder, name) }) } : [];
      }),
    );
  return [...named, ...old];
}

import { basename, dirname, join } from "node:path";
import { attempt } from "../base/errors.ts";
import { isSamePath, kindOf, realDisk } from "../base/files.ts";
import { readExactly } from "../base/read-file.ts";
import { realPath } from "../base/real-path.ts";
import { parseJson } from "./documents/json.ts";
import { itemsOf, type Node } from "./documents/tree.ts";
import type { Origin, SourceFile } from "./source.ts";
import type { Workspace } from "./workspace.ts";

const MAX_DEPTH = 4;

export function jsonFile(origin: Origin, file: string): SourceFile {
  return { origin, file, format: "json" };
}

export function isManifest({ file }: SourceFile): boolean {
  return basename(file) === "plugin.json";
}

/** A file that only leads to hooks. Nothing if it cannot be read. */
export function jsonRoot(file: string): Node | undefined {
  return parseJson(attempt(() => readExactly(file)) ?? "").root;
}

/** The paths among the items of a plugin's `hooks`. */
export function filesNamedIn(hooks: Node | undefined): string[] {
  return itemsOf(hooks).flatMap(({ value }) => (typeof value === "string" ? value : []));
}

/** Whether an agent's folder in the project is really the user's own, as it is in the home folder. */
export function isUsersFolder({ project, home }: Workspace, own: string, users: string): boolean {
  return isSamePath(project, home) || isSamePath(realPath(own), realPath(users));
}

/**
 * An agent's file in the user's folder, in the project, and in the current folder. Its folder marks
 * no project's root, yet the agent loads the file there if it is started there.
 */
export function userAndProjectFiles(
  workspace: Workspace,
  users: string,
  folder: string,
  name: string,
): SourceFile[] {
  const own = [workspace.project, workspace.cwd]
    .map((root) => join(root, folder))
    .filter((base) => !isUsersFolder(workspace, base, users));
  return [
    jsonFile("user", join(users, name)),
    ...own.map((base) => jsonFile("project", join(base, name))),
  ];
}

/** The folder that such a file is for. */
export function startFolderOf({ project }: Workspace, { origin, file }: SourceFile): string {
  return origin === "project" ? dirname(dirname(file)) : project;
}

/** The files with this ending in a folder and its subfolders, in order. */
export function filesUnder(folder: string, ending: string, depth = 0): string[] {
  return realDisk
    .list(folder)
    .map(({ name }) => name)
    .sort()
    .flatMap((name) => {
      const path = join(folder, name);
      if (name.endsWith(ending)) return path;
      const enter = depth < MAX_DEPTH && name !== "node_modules" && kindOf(path) === "folder";
      return enter ? filesUnder(path, ending, depth + 1) : [];
    });
}

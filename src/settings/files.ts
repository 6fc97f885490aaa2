import { join } from "node:path";
import { isSamePath, kindOf, realDisk } from "../base/files.ts";
import { realPath } from "../base/real-path.ts";
import type { Origin, SourceFile } from "./source.ts";
import type { Workspace } from "./workspace.ts";

const MAX_DEPTH = 4;

export function jsonFile(origin: Origin, file: string): SourceFile {
  return { origin, file, format: "json" };
}

/** Whether an agent's folder in the project is really the user's own, as it is in the home folder. */
export function isUsersFolder({ project, home }: Workspace, own: string, users: string): boolean {
  return isSamePath(project, home) || isSamePath(realPath(own), realPath(users));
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

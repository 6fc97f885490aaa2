import { statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt } from "./errors.ts";

export type Environment = Record<string, string | undefined>;

export function isExecutable(path: string): boolean {
  const stats = attempt(() => statSync(path, { throwIfNoEntry: false }));
  return Boolean(stats?.isFile() && (process.platform === "win32" || stats.mode & 0o111));
}

export function isOnPath(program: string, { PATH = "", PATHEXT = "" }: Environment): boolean {
  const names = [program, ...PATHEXT.split(";").map((extension) => program + extension)];
  return PATH.split(delimiter).some((folder) =>
    names.some((name) => isExecutable(join(folder, name))),
  );
}

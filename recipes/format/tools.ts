import { join } from "node:path";
import { kindOf, readIfAble } from "../../src/base/index.ts";
import type { FileLanguage, SourceText } from "./source.ts";

/** A formatter or a linter. */
export interface ProjectTool {
  name: string;
  program: string;
  languages: readonly FileLanguage[];
  /** Lists in gitignore's syntax that it follows in a folder, but not for a file that it is given. */
  ignoreFiles?: readonly string[];
}

export interface Problem {
  line: number | undefined;
  message: string;
}

export type Test = (
  text: string,
  language: FileLanguage,
  folders: readonly string[],
) => boolean | Promise<boolean>;

/** A project uses the tool if it has one of these files, and the file's text passes the test. */
type Sign<T extends ProjectTool> = readonly [tool: T, files: readonly string[], test?: Test];

/** In each list, the first sign in the nearest folder wins. */
export interface Signs<T extends ProjectTool> {
  configs: readonly Sign<T>[];
  /** Mentions in a manifest, which count only where no folder has a config. */
  mentions: readonly Sign<T>[];
}

/** The tool that a project uses for a language, and the folder that says so. */
export async function findTool<T extends ProjectTool>(
  { configs, mentions }: Signs<T>,
  { language, folders }: Pick<SourceText, "language" | "folders">,
): Promise<{ tool: T; folder: string } | undefined> {
  for (const signs of [configs, mentions]) {
    const relevant = signs.filter(([tool]) => tool.languages.includes(language));
    for (const folder of folders) {
      for (const [tool, names, test] of relevant) {
        for (const file of filesIn([folder], names)) {
          if (!test || (await test(textOf(file), language, folders))) return { tool, folder };
        }
      }
    }
  }
  return undefined;
}

/** The files of these names that exist, folder by folder. */
export function filesIn(folders: readonly string[], names: readonly string[]): string[] {
  return folders
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .filter((file) => kindOf(file) === "file");
}

export function textOf(file: string): string {
  return readIfAble(file) ?? "";
}

import {
  chmodSync,
  chownSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { attempt, errorMessage, isInside, kindOf, upward } from "../../src/runtime/index.ts";
import { hasPrettier } from "./installed.ts";

/** The calls that Prettier 2 and 3 share. Version 2 formats synchronously. */
interface Prettier {
  resolveConfig(file: string, options: { editorconfig: boolean }): Promise<object | null>;
  resolveConfigFile(file: string): Promise<string | null>;
  getFileInfo(file: string, options: object): Promise<{ ignored: boolean }>;
  format(text: string, options: object): string | Promise<string>;
}

export interface SyntaxFault {
  line: number;
  message: string;
}

/** Formats a file in place with the Prettier nearest to it. Gives the syntax error if it has one. */
export async function formatFile(file: string, root: string): Promise<SyntaxFault | undefined> {
  if (!hasPrettier(dirname(file))) return undefined;
  const prettier: Prettier = createRequire(file)("prettier");
  if (await isIgnored(prettier, file, root)) return undefined;

  const config = await prettier.resolveConfig(file, { editorconfig: true });
  // Prettier looks for the plugins that a config names from the current folder.
  const configFile = config && "plugins" in config && (await prettier.resolveConfigFile(file));
  process.chdir(configFile ? dirname(configFile) : root);

  const bytes = readFileSync(file);
  const text = attempt(() =>
    new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes),
  );
  if (text === undefined) return undefined;
  try {
    const formatted = await prettier.format(text, { ...config, filepath: file });
    // A parallel edit may have landed meanwhile. Its own hook will format it.
    if (formatted !== text && readFileSync(file).equals(bytes)) replaceFile(file, formatted);
    return undefined;
  } catch (error) {
    if (/^No parser could be inferred/.test(errorMessage(error))) return undefined;
    const { loc } = error as { loc?: { line?: number; start?: { line: number } } };
    const line = loc?.start?.line ?? loc?.line;
    if (line === undefined) throw error;
    return { line, message: errorMessage(error).split("\n")[0] ?? "" };
  }
}

/** By a rename, since a full disk or a timeout would cut short a file that is written in place. */
function replaceFile(file: string, text: string): void {
  const temporary = join(dirname(file), `.hookkit-${process.pid}`);
  const { mode, uid, gid } = statSync(file);
  try {
    writeFileSync(temporary, text, { mode });
    chmodSync(temporary, mode);
    attempt(() => chownSync(temporary, uid, gid));
    renameSync(temporary, file);
  } finally {
    rmSync(temporary, { force: true });
  }
}

/** Any folder from the file's up to the root may be the one that its people run Prettier in. */
async function isIgnored(prettier: Prettier, file: string, root: string): Promise<boolean> {
  const lists = upward(dirname(file))
    .filter((folder) => isInside(folder, root))
    .flatMap((folder) => [join(folder, ".prettierignore"), join(folder, ".gitignore")])
    .filter((list) => kindOf(list) === "file");
  for (const ignorePath of lists) {
    const { ignored } = await prettier.getFileInfo(file, { ignorePath, resolveConfig: false });
    if (ignored) return true;
  }
  return false;
}

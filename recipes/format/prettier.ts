import { createRequire, Module } from "node:module";
import { dirname, join } from "node:path";
import { Writable } from "node:stream";
import { pathToFileURL } from "node:url";
import { attempt, errorMessage, kindOf, upward } from "../../src/base/index.ts";
import { rewrite } from "./rewrite.ts";
import type { SourceText } from "./source.ts";
import { filesIn, type Problem } from "./tools.ts";

// Prettier runs inside the hook: a second Node would cost as much again as its start.

export const PRETTIER_NAME = "Prettier";

/** The calls that Prettier 2 and 3 share. Version 2 formats synchronously. */
interface Prettier {
  resolveConfig(file: string, options: { editorconfig: boolean }): Promise<object | null>;
  resolveConfigFile(file: string): Promise<string | null>;
  getFileInfo(file: string, options: object): Promise<{ ignored: boolean }>;
  format(text: string, options: object): string | Promise<string>;
}

export function hasPrettierPackage(folder: string): boolean {
  return filesIn(upward(folder), ["node_modules/prettier/package.json"]).length > 0;
}

/** The file with which Yarn Plug'n'Play finds packages, in place of node_modules. */
export function plugAndPlayOf(folder: string): string | undefined {
  return filesIn(upward(folder), [".pnp.cjs", ".pnp.js"])[0];
}

/** The Prettier that the file's own package would load. */
export function prettierFor(file: string): (() => Prettier) | undefined {
  const require = createRequire(file);
  const load = (): Prettier => require("prettier");
  if (hasPrettierPackage(dirname(file))) return load;
  const map = plugAndPlayOf(dirname(file));
  if (!map) return undefined;
  require(map).setup();
  if (!attempt(() => require.resolve("prettier"))) return undefined;
  const loader = join(dirname(map), ".pnp.loader.mjs");
  // Configs and plugins that are ES modules need this too. Node 16 cannot add it.
  if (kindOf(loader)) Module.register?.(pathToFileURL(loader));
  return load;
}

export async function formatWithPrettier(
  source: SourceText,
  load: () => Prettier,
): Promise<Problem | undefined> {
  const { file, root, text } = source;
  muteStdout();
  const prettier = load();
  // Any folder above the file may be the one that its people run Prettier in.
  for (const ignorePath of filesIn(source.folders, [".prettierignore", ".gitignore"])) {
    const { ignored } = await prettier.getFileInfo(file, { ignorePath, resolveConfig: false });
    if (ignored) return undefined;
  }

  const config = await prettier.resolveConfig(file, { editorconfig: true });
  // Prettier looks for the plugins that a config names from the current folder.
  const configFile = config && "plugins" in config && (await prettier.resolveConfigFile(file));
  process.chdir(configFile ? dirname(configFile) : root);
  try {
    rewrite(source, await prettier.format(text, { ...config, filepath: file }));
    return undefined;
  } catch (error) {
    if (/^No parser could be inferred/.test(errorMessage(error))) return undefined;
    const { loc } = error as { loc?: { line?: number; start?: { line: number } } };
    const line = loc?.start?.line ?? loc?.line;
    if (line === undefined) throw error;
    return { line, message: errorMessage(error).split("\n")[0] ?? "" };
  }
}

/** A config or a plugin may print, now or at exit. The answer goes straight to the descriptor. */
function muteStdout(): void {
  const value = new Writable({ write: (_chunk, _encoding, done) => done() });
  Object.defineProperty(process, "stdout", { value, configurable: true });
}

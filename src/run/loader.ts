import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";
import { attempt } from "../base/errors.ts";
import { privateFolder } from "../base/private-folder.ts";

// Compiling lib/ would be most of a hook's time, and Node keeps compiled code only from version 22.
// So this loads lib/, and keeps that code in the user's private temp folder. Installed, it is lib/loader.

type Require = (name: string) => unknown;

/** V8 compiles a function when it is first called, so a cache gains from being written again now and then. */
const CHANCE_OF_REWRITING = 1 / 16;

const OPENING = Buffer.from("(function (exports, require, module, __filename) {");
const CLOSING = Buffer.from("\n})");

/** A `require` for a script in this folder. All that is not a relative path goes to Node's own. */
export function requireFrom(folder: string, nodeRequire: Require): Require {
  const modules = new Map<string, { exports: unknown }>();
  const cacheFolder = attempt(() => privateFolder());
  const rewrites = Math.random() < CHANCE_OF_REWRITING;

  const requireIn =
    (from: string): Require =>
    (name) => {
      if (!name.startsWith(".")) return nodeRequire(name);
      const file = join(from, name);
      const module = modules.get(file) ?? { exports: {} };
      if (!modules.has(file)) {
        modules.set(file, module);
        const run = compile(file, cacheFolder, rewrites).runInThisContext();
        run(module.exports, requireIn(dirname(file)), module, file);
      }
      return module.exports;
    };
  return requireIn(folder);
}

/** A cache file starts with the source that it was made from, since V8 compares only the length. */
function compile(file: string, cacheFolder: string | undefined, rewrites: boolean): Script {
  const source = readFileSync(file);
  const cacheFile =
    cacheFolder && join(cacheFolder, `${basename(file)}-${process.version}-${process.arch}`);
  const kept = cacheFile ? attempt(() => readFileSync(cacheFile)) : undefined;
  const isForSource = kept?.subarray(0, source.length).equals(source);
  const script = new Script(Buffer.concat([OPENING, source, CLOSING]).toString(), {
    filename: file,
    cachedData: isForSource ? kept?.subarray(source.length) : undefined,
  });
  if (cacheFile && (rewrites || script.cachedDataRejected !== false)) {
    process.once("exit", () => attempt(() => keep(cacheFile, [source, script.createCachedData()])));
  }
  return script;
}

/** By a rename, since hooks run side by side. */
function keep(cacheFile: string, parts: Buffer[]): void {
  const draft = `${cacheFile}.${process.pid}`;
  writeFileSync(draft, Buffer.concat(parts), { mode: 0o600 });
  renameSync(draft, cacheFile);
}

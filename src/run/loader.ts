import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { Script } from "node:vm";
import { conflictSides } from "../base/conflict.ts";
import { attempt } from "../base/errors.ts";
import { kindOf, writeWhole } from "../base/files.ts";
import {
  DAY_MS,
  discardOld,
  personalFolder,
  privateFolder,
  stateFolder,
} from "../base/state-folder.ts";

// Compiling a bundle would be most of a hook's time, and Node keeps compiled code only from version
// 22. So this loader keeps that code in the state folder, which an agent's sandbox cannot write to.
// Until a hook has made that folder, the CLI uses the temp folder.

type Require = (name: string) => unknown;

/** V8 compiles a function when it is first called, so a cache gains from being written again now and then. */
const CHANCE_OF_REWRITING = 1 / 64;

const DIGEST_BYTES = 20;

/** A `require` for a script in this folder. All that is not a relative path goes to Node's own. */
export function requireFrom(folder: string, nodeRequire: Require, isHook = false): Require {
  const modules = new Map<string, { exports: unknown }>();
  const user = { env: process.env, home: homedir() };
  const cacheFolder = attempt(() =>
    isHook || kindOf(stateFolder(user)) ? personalFolder(user, "code") : privateFolder(),
  );
  const requireIn =
    (from: string): Require =>
    (name) => {
      if (!name.startsWith(".")) return nodeRequire(name);
      const file = join(from, name);
      const module = modules.get(file) ?? { exports: {} };
      if (!modules.has(file)) {
        modules.set(file, module);
        const run = compile(file, cacheFolder).runInThisContext();
        run(module.exports, requireIn(dirname(file)), module, file, dirname(file));
      }
      return module.exports;
    };
  return requireIn(folder);
}

function compile(file: string, cacheFolder: string | undefined): Script {
  const source = readFileSync(file);
  // V8 compares only the length of the source, so the name holds its hash.
  const name = `code-${digest(source).toString("hex")}-${process.version}-${process.arch}`;
  const cacheFile = cacheFolder && join(cacheFolder, name);
  // During a merge, our side of a file is still whole.
  const code = conflictSides(source.toString())[0].replace(/^#!/, "//");
  const script = new Script(
    `(function (exports, require, module, __filename, __dirname) {${code}\n})`,
    {
      filename: file,
      cachedData: cacheFile ? readCache(cacheFile) : undefined,
    },
  );
  if (cacheFile && (script.cachedDataRejected !== false || Math.random() < CHANCE_OF_REWRITING)) {
    process.once("exit", () => attempt(() => writeCache(cacheFile, script.createCachedData())));
  }
  return script;
}

function digest(data: Buffer): Buffer {
  return createHash("sha1").update(data).digest();
}

/** V8 crashes on damaged code, so a cache starts with its own hash. */
function readCache(file: string): Buffer | undefined {
  const kept = attempt(() => readFileSync(file));
  const data = kept?.subarray(DIGEST_BYTES);
  return data && kept?.subarray(0, DIGEST_BYTES).equals(digest(data)) ? data : undefined;
}

/** Also deletes what has lain there for a week. */
function writeCache(file: string, data: Buffer): void {
  writeWhole(file, Buffer.concat([digest(data), data]));
  discardOld(dirname(file), 7 * DAY_MS, /^code-/);
}

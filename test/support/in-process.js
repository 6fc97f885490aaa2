import { Readable } from "node:stream";
import { HOOKKIT } from "../../src/cli/program/all.ts";
import { run } from "../../src/cli/run.ts";

// A start of the built CLI takes longer than most tests' work. So this runs its source, and lends it
// the process: folder, environment and streams. One command has them at a time.

let previous = Promise.resolve();

export function runInProcess(args, options) {
  const result = previous.then(() => runAlone(args, options));
  previous = result.catch(() => {});
  return result;
}

async function runAlone(args, { cwd, env, input = "" }) {
  const printed = { out: "", err: "" };
  const writerTo = (name) => (text) => {
    printed[name] += text;
    return true;
  };
  const giveBack = [
    useFolder(cwd),
    useEnvironment(env),
    useProperty(process, "stdin", Readable.from([Buffer.from(input)])),
    useProperty(process.stdout, "write", writerTo("out")),
    useProperty(process.stderr, "write", writerTo("err")),
  ];
  try {
    const code = await run(HOOKKIT, args);
    return { ...printed, code };
  } finally {
    for (const restore of giveBack) restore();
  }
}

function useFolder(folder) {
  const before = process.cwd();
  process.chdir(folder);
  return () => process.chdir(before);
}

/** Name by name, since `homedir` and child processes read the real environment. */
function useEnvironment(env) {
  const become = (wanted) => {
    for (const name of Object.keys(process.env)) delete process.env[name];
    for (const [name, value] of Object.entries(wanted)) {
      if (value !== undefined) process.env[name] = value;
    }
  };
  const before = { ...process.env };
  become(env);
  return () => become(before);
}

function useProperty(owner, name, value) {
  const before = Object.getOwnPropertyDescriptor(owner, name);
  Object.defineProperty(owner, name, { value, configurable: true });
  return () => (before ? Object.defineProperty(owner, name, before) : delete owner[name]);
}

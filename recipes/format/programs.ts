import { spawnSync } from "node:child_process";
import { delimiter, dirname, isAbsolute, join, resolve } from "node:path";
import type { Context } from "../../src/api.ts";
import {
  type Environment,
  errorCode,
  excerpt,
  isExecutable,
  kindOf,
  upward,
} from "../../src/base/index.ts";
import { textOf } from "./tools.ts";

const WINDOWS = process.platform === "win32";
const VIRTUALENVS = [".venv", "venv", "env"];
const IN_VIRTUALENV = WINDOWS ? "Scripts" : "bin";

/** Version managers put stubs on PATH that would fetch what is missing. */
const NO_DOWNLOADS = {
  RUSTUP_AUTO_INSTALL: "0",
  MISE_AUTO_INSTALL: "0",
  MISE_NOT_FOUND_AUTO_INSTALL: "0",
  AQUA_DISABLE_LAZY_INSTALL: "true",
};

/** The words that start a program: the project's own copy, nearest first, or else the one on PATH. */
export function findProgram(
  name: string,
  folders: readonly string[],
  env: Environment,
): string[] | undefined {
  const paths = isAbsolute(name) ? [name] : placesOf(folders, env).map((at) => join(at, name));
  for (const path of paths) {
    // A folder on PATH may be relative, and the program starts in another folder.
    const start = WINDOWS ? startOnWindows(resolve(path)) : isExecutable(path) && [resolve(path)];
    if (start) return start;
  }
  return undefined;
}

function placesOf(folders: readonly string[], env: Environment): string[] {
  const virtualenvs = folders.flatMap((at) => VIRTUALENVS.map((own) => join(at, own)));
  if (env.VIRTUAL_ENV) virtualenvs.push(env.VIRTUAL_ENV);
  return [
    ...upward(folders[0] ?? "").map((folder) => join(folder, "node_modules", ".bin")),
    ...virtualenvs.map((folder) => join(folder, IN_VIRTUALENV)),
    ...(env.PATH ?? "").split(delimiter).filter(Boolean),
  ];
}

/** Only cmd can run npm's .cmd files, and it would read a file's name as code. So this starts what they start. */
export function startOnWindows(path: string): string[] | undefined {
  const program = path.replace(/(?:\.exe)?$/i, ".exe");
  if (kindOf(program) === "file") return [program];
  const [, target] = /"%~?dp0%?\\([^"]+)" +%\*/.exec(textOf(`${path}.cmd`)) ?? [];
  if (!target) return undefined;
  const script = join(dirname(path), ...target.split("\\"));
  return script.endsWith(".exe") ? [script] : [process.execPath, script];
}

export interface ProgramResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** With no shell, so that each argument stays one. */
export function runProgram(
  argv: string[],
  { cwd, input = "", env }: { cwd: string; input?: string; env?: Environment | undefined },
  context: Context,
): ProgramResult {
  const [program = "", ...args] = context.sandbox()?.wrap?.(argv, cwd) ?? argv;
  const { error, ...outcome } = spawnSync(program, args, {
    cwd,
    input,
    env: { ...context.env, ...NO_DOWNLOADS, NO_COLOR: "1", FORCE_COLOR: undefined, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: Math.max(1, Math.round(context.timeLeft())),
    killSignal: "SIGKILL",
    windowsHide: true,
  });
  if (errorCode(error) === "ETIMEDOUT") throw new Error(`${argv[0]} ran out of time`);
  // A program need not read its input.
  if (error && errorCode(error) !== "EPIPE" && errorCode(error) !== "EOF") throw error;
  return outcome;
}

/** What a program that failed has to say, on one line. */
export function complaintOf({ status, stdout, stderr }: ProgramResult): string {
  return excerpt(stderr.trim() || stdout, 300) || `it exited with ${status}`;
}

import { join } from "node:path";
import { attempt, kindOf, readIfAble, upward } from "../../src/base/index.ts";
import type { TestJob } from "./run-tests.ts";

// A failing test may print "not found" too. So what is missing must be something that the project asks for.

const MAX_LINE = 500;

/** How shells and task runners name a program that they cannot start. */
const NO_PROGRAM = [
  /(?:sh|make[^\s:]*): (?:(?:line )?\d+: )?(?:exec: )?([^\s:]+): (?:command )?not found$/i,
  /(?:command not found|no such command|Failed to spawn): [`"']?([^\s`"']+)/i,
  /^(?:\S*sh|\S*make\S*|\S*env): (?:line \d+: )?['‘]?([^\s:'’]+)['’]?: No such file or directory$/,
  /^'"?([^\s'"]+)"?' is not recognized as/,
  /^Can't recognize '([^\s']+)/,
  /^\S*python[\w.]*: No module named (\S+)$/,
];
const NO_NODE_PACKAGE = /Cannot find (?:module|package) '((?:@[\w.-]+\/)?\w[\w.-]*)[/']/;
const NO_PYTHON_PACKAGE = /ModuleNotFoundError: No module named '(\w+)'/;

/** Package managers that say so themselves. */
const NOT_INSTALLED =
  /Couldn't find the node_modules state file|doesn't seem to have been installed|but node_modules missing|^(?:Run `bundle install`|Install missing gem)/;

const TASK_FILES = ["Makefile", "justfile"];
const PYTHON_FILES = ["pyproject.toml", "setup.cfg", "requirements.txt", "requirements-dev.txt"];

type IsNeeded = (name: string) => boolean;

/** The line of the tests' output which shows that they could not start, if there is one. */
export function missingDependency(
  job: Pick<TestJob, "command" | "root">,
  output: string[],
): string | undefined {
  const lines = output.filter((line) => line.length <= MAX_LINE).map((line) => line.trim());
  const naming = (patterns: RegExp[], isNeeded: IsNeeded): string | undefined =>
    lines.find((line) =>
      patterns.some((pattern) => {
        const name = pattern.exec(line)?.[1];
        return name !== undefined && isNeeded(name);
      }),
    );
  const manifest: Manifest = attempt(() => JSON.parse(textOf(job.root, "package.json"))) ?? {};
  return (
    naming(NO_PROGRAM, programsOf(job, manifest)) ??
    naming(
      [NO_NODE_PACKAGE],
      (name) => packagesOf(manifest).includes(name) && !isInstalled(job.root, name),
    ) ??
    naming([NO_PYTHON_PACKAGE], requirementsOf(job.root)) ??
    lines.find((line) => NOT_INSTALLED.test(line))
  );
}

interface Manifest {
  scripts?: object;
  dependencies?: object;
  devDependencies?: object;
  workspaces?: unknown;
}

function programsOf(
  { command, root }: Pick<TestJob, "command" | "root">,
  manifest: Manifest,
): IsNeeded {
  const needsInstall =
    packagesOf(manifest).length > 0 || manifest.workspaces || textOf(root, "pnpm-workspace.yaml");
  // With nothing installed, it may be the runner of any package in the workspace.
  if (needsInstall && !isInstalled(root, "")) return () => true;
  const scripts = Object.values(manifest.scripts ?? {});
  const tasks = [command, ...scripts, ...TASK_FILES.map((name) => textOf(root, name))];
  const words = new Set(tasks.join(" ").split(/[\s"'&|;()@]+/));
  return (name) => words.has(name);
}

function packagesOf({ dependencies, devDependencies }: Manifest): string[] {
  return Object.keys({ ...dependencies, ...devDependencies });
}

function isInstalled(root: string, name: string): boolean {
  const signs = [join("node_modules", name), ".pnp.cjs"];
  return upward(root).some((folder) => signs.some((sign) => kindOf(join(folder, sign))));
}

function requirementsOf(root: string): IsNeeded {
  const text = PYTHON_FILES.map((name) => textOf(root, name)).join("\n");
  const names = new Set(
    text
      .toLowerCase()
      .replaceAll("-", "_")
      .match(/(?<=^|["'])\w+/gm),
  );
  // The project's own package is named there too.
  return (name) => names.has(name.toLowerCase()) && !kindOf(join(root, name));
}

function textOf(root: string, name: string): string {
  return readIfAble(join(root, name)) ?? "";
}

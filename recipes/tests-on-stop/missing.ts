import { join } from "node:path";
import { attempt, kindOf, readText, upward } from "../../src/runtime/index.ts";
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

/** The line of the tests' output which shows that they could not start, if there is one. */
export function missingDependency({ command, root }: TestJob, lines: string[]): string | undefined {
  const textOf = (name: string): string => attempt(() => readText(join(root, name))) ?? "";
  const manifest = attempt(() => JSON.parse(textOf("package.json"))) ?? {};
  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  const isInstalled = (path: string): boolean =>
    upward(root).some(
      (at) => kindOf(join(at, "node_modules", path)) || kindOf(join(at, ".pnp.cjs")),
    );

  const tasks = [command, ...Object.values(manifest.scripts ?? {}), ...TASK_FILES.map(textOf)];
  const words = new Set(tasks.join(" ").split(/[\s"'&|;()@]+/));
  // In a workspace, each package's own script names its runner.
  const isWorkspace = manifest.workspaces || textOf("pnpm-workspace.yaml");
  const isCalled = (program: string): boolean =>
    words.has(program) || ((isWorkspace || Object.keys(packages).length > 0) && !isInstalled(""));

  const requirements = new Set(
    PYTHON_FILES.flatMap(
      (name) =>
        textOf(name)
          .toLowerCase()
          .replaceAll("-", "_")
          .match(/(?<=^|["'])\w+/gm) ?? [],
    ),
  );
  const isRequired = (name: string): boolean =>
    requirements.has(name.toLowerCase()) && !kindOf(join(root, name));

  const kinds: [RegExp[], (name: string) => boolean][] = [
    [NO_PROGRAM, isCalled],
    [[NO_NODE_PACKAGE], (name) => Object.hasOwn(packages, name) && !isInstalled(name)],
    [[NO_PYTHON_PACKAGE], isRequired],
    [[NOT_INSTALLED], () => true],
  ];
  const showsIt = (line: string): boolean =>
    kinds.some(([patterns, isAskedFor]) =>
      patterns.some((pattern) => {
        const match = pattern.exec(line);
        return match && isAskedFor(match[1] ?? "");
      }),
    );
  return lines.find((line) => line.length <= MAX_LINE && showsIt(line.trim()));
}

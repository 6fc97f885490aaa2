import { basename, resolve } from "node:path";
import type { SyntaxNode } from "unbash";
import { realDisk } from "../base/files.ts";
import { forwardSlashes } from "../base/paths.ts";
import { singleQuoted } from "../base/text.ts";
import { type Handler, type Invocation, specOf } from "../settings/source.ts";
import type { Workspace } from "../settings/workspace.ts";
import { analyse, type Run } from "../shell/index.ts";
import { askingPlace, blockingPlace } from "./code/blocking.ts";
import { readCode } from "./code/code.ts";
import type { Library, Script } from "./code/script.ts";
import { atField, type Place } from "./finding.ts";
import { filesNamedBy, type NamedFile } from "./script-files.ts";
import { standIn, WHEREVER, withoutStandIns } from "./stand-ins.ts";

/** A command handler, read without running it. */
export interface Hook {
  handler: Handler;
  /** Where its command is written. */
  at: Place;
  text: string;
  invocation: Invocation;
  /** All that the agent and its settings put in its environment. */
  variables: Record<string, string>;
  /** The syntax tree of a command that a POSIX shell reads. */
  nodes: SyntaxNode[];
  runs: Run[];
  files: ScriptFile[];
  /** The files that the command itself redirects into. */
  outputs: string[];
  /** The command itself, then those of its files that could be read. */
  scripts: Script[];
  /** The hook is an entry of one of hookkit's recipes, whose scripts other rules check. */
  recipe: RecipeEntry | undefined;
}

export interface ScriptFile extends NamedFile {
  /** Nothing unless it is a regular text file within the limit. */
  text: string | undefined;
  script: Script | undefined;
}

export interface RecipeEntry {
  isGuard: boolean;
  /** The command is as hookkit writes it. */
  isPlain: boolean;
}

export interface HookSetting {
  workspace: Workspace;
  library: Library;
  settingsEnv: Record<string, string>;
  recipe: RecipeEntry | undefined;
}

// Past this, a command is no longer something that a person wrote into settings.
const MAX_COMMAND = 100_000;

export function readHook(handler: Handler, surroundings: HookSetting): Hook | undefined {
  const { workspace, library, settingsEnv, recipe } = surroundings;
  const { source, type, fields, commandKey } = handler;
  const text = fields[commandKey];
  if (typeof text !== "string" || (type ?? "command") !== "command") return undefined;
  const invocation = source.agent.invocation({ ...workspace, cwd: workspace.project }, handler);
  const variables = { ...settingsEnv, ...invocation.variables };
  const at = atField(handler, commandKey);
  const hook = { handler, at, text, invocation, variables, recipe };
  if (recipe?.isPlain || text.length > MAX_COMMAND) {
    return { ...hook, nodes: [], runs: [], files: [], outputs: [], scripts: [] };
  }

  const line = invocation.shell ? text : invocation.argv.map(singleQuoted).join(" ");
  const language = invocation.shell === "powershell" ? "powershell" : "shell";
  const runner = language === "shell" ? basename(source.agent.shell) : "pwsh";
  const code = readCode(line, {
    language,
    runner,
    file: undefined,
    isInline: true,
    placeOf: () => at,
  });
  const { runs, named, outputs } = follow(workspace, line, hook);
  const files = named
    .filter(({ path }) => !recipe || !/[\\/](?:hooks|\.agents)[\\/]hookkit/.test(path))
    .map((file): ScriptFile => {
      const interpreter = file.interpreter === "source" ? runner : file.interpreter;
      const own = library.code(file.path, interpreter, runner);
      return { ...file, text: library.text(file.path), script: own && library.script(own) };
    });
  const scripts = [library.script(code), ...files.flatMap(({ script }) => script ?? [])];
  return {
    ...hook,
    nodes: invocation.shell === "posix" ? code.nodes : [],
    runs,
    files,
    outputs,
    scripts,
  };
}

/** What a command line runs, and the files among that which it does not write first. */
function follow(
  workspace: Workspace,
  line: string,
  { invocation, variables }: Pick<Hook, "invocation" | "variables">,
): Pick<Hook, "runs" | "outputs"> & { named: NamedFile[] } {
  const own = Object.entries({ HOME: workspace.home, ...invocation.variables });
  const env = { ...variables, ...Object.fromEntries(own.map(([key, at]) => [key, standIn(at)])) };
  const start = {
    cwd: `${standIn(forwardSlashes(invocation.cwd))}/${WHEREVER}`,
    env,
    disk: {
      // git's root is the same from every folder, so a path from it is not relative.
      kind: (path: string) =>
        path.endsWith(`${WHEREVER}/.git`) ? undefined : realDisk.kind(withoutStandIns(path)),
      list: (path: string) => realDisk.list(withoutStandIns(path)),
    },
  };
  if (invocation.shell === "powershell") {
    const filled = (invocation.argv.at(-1) ?? "").replace(
      /\$\{env:(\w+)\}|\$env:(\w+)/g,
      (all, braced?: string, bare?: string) => env[braced ?? bare ?? ""] ?? all,
    );
    // PowerShell is only scanned, so no word counts as a file unless it looks like a script.
    const named = filesNamedBy(analyse(filled, start, "powershell").runs)
      .filter(({ path }) => /\.(?:ps1|py|[cm]?[jt]s|sh)$/.test(path))
      .map((file) => ({ ...file, interpreter: file.interpreter ?? "pwsh" }));
    return { runs: [], named, outputs: [] };
  }
  const analysis = analyse(line, start);
  const runs = upToExec(analysis.runs);
  const written = new Set(analysis.changes.map(({ path }) => resolve(withoutStandIns(path))));
  const named = filesNamedBy(runs).filter(({ exists, path }) => exists || !written.has(path));
  const outputs = analysis.changes
    .filter(({ run }) => run?.output.to === "file")
    .map(({ path }) => resolve(withoutStandIns(path)));
  return { runs, named, outputs };
}

/** What follows an `exec` is for another shell, since this one never comes back. */
function upToExec(runs: Run[]): Run[] {
  const exec = runs.findIndex(
    ({ name, argv, certain, parent }) => name === "exec" && argv.length > 1 && certain && !parent,
  );
  const next = runs.findIndex(({ parent }, index) => exec >= 0 && index > exec && !parent);
  return next < 0 ? runs : runs.slice(0, next);
}

/** The first thing that a search finds in any of a hook's scripts. */
export function firstIn<Found>(
  { scripts }: Pick<Hook, "scripts">,
  search: (script: Script) => Found | undefined,
): Found | undefined {
  for (const script of scripts) {
    const found = search(script);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Whether all the code that a hook runs was read. Only then can a rule say that it lacks something. */
export function isAllRead({ files, scripts }: Hook): boolean {
  const isRead = ({ script, path }: ScriptFile): boolean =>
    script !== undefined || /^\/(?:usr\/)?bin\//.test(path);
  return scripts.length > 0 && files.every(isRead) && scripts.every(({ isWhole }) => isWhole);
}

/** Whether a hook can deny a tool call, or may for all that can be seen. */
export function isGuard(hook: Hook): boolean {
  const { role } = specOf(hook.handler);
  if ((role !== "before-tool" && role !== "permission") || hook.handler.fields.async) return false;
  const objects = firstIn(hook, blockingPlace) ?? firstIn(hook, askingPlace);
  return hook.recipe?.isGuard ?? (objects !== undefined || !isAllRead(hook));
}

/** The scripts whose standard output the agent gets, and not a file or another program. */
export function heardScripts({ scripts: [line], files }: Hook): Script[] {
  const calls = line?.parts.flatMap(({ code }) => code.outline.steps) ?? [];
  const isDiverted = ({ path }: ScriptFile): boolean =>
    calls.some(
      (step) =>
        step.kind === "call" &&
        step.stream !== "stdout" &&
        step.command?.words.some((word) => word.endsWith(basename(path))),
    );
  const heard = files.flatMap((file) => (file.script && !isDiverted(file) ? file.script : []));
  return line ? [line, ...heard] : [];
}

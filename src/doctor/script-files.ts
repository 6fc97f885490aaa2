import { basename, resolve } from "node:path";
import { kindOf } from "../base/files.ts";
import { isKnown } from "../base/marks.ts";
import { locate } from "../base/paths.ts";
import type { Run } from "../shell/index.ts";
import { type ScriptWord, scriptRunBy } from "./runners.ts";
import { WHEREVER, withoutStandIns } from "./stand-ins.ts";

/** A file that a hook's command runs. */
export interface NamedFile {
  path: string;
  /** As the command names it, with variables filled in. */
  written: string;
  /** The path depends on the folder that the hook starts in. */
  relative: boolean;
  /** The program that reads it. Nothing if it is started itself, which takes the execute bit. */
  interpreter: string | undefined;
  args: string[];
  run: Run;
  exists: boolean;
  /** The command checks for it, or for something else that is absent, before running it. */
  isOptional: boolean;
}

const PROBES = ["which", "type", "hash"];

function pathOf(word: string, { cwd }: Run): string {
  return resolve(withoutStandIns(locate(cwd, word)));
}

/** The operands of `[ -f … ]` and its like. */
export function testedFiles({ name, argv }: Run): string[] {
  const isTest = name === "test" || name === "[";
  return isTest ? argv.filter((_, at) => /^-[defrsx]$/.test(argv[at - 1] ?? "")) : [];
}

/** The programs that `command -v` and its like ask about. */
export function probedNames([name = "", ...args]: string[]): string[] {
  const probes = PROBES.includes(name) || (name === "command" && /^-v$/i.test(args[0] ?? ""));
  return probes ? args.filter((arg) => !arg.startsWith("-")) : [];
}

/** The word that names a run's script, and the program that reads it. */
function scriptWords(run: Run): ScriptWord[] {
  const { name, argv, managed } = run;
  const [program = "", ...args] = argv;
  if (program === "source" || program === ".") {
    return args[0]?.includes("/") ? [{ word: args[0], interpreter: "source", args: [] }] : [];
  }
  const direct = /[\\/]/.test(program) && !program.startsWith("@") ? [{ word: program, args }] : [];
  // `uv run hook.py` runs a file by its name alone.
  if (managed && /\.py$/.test(program)) return [{ word: program, interpreter: "python", args }];
  const script = scriptRunBy(name, args);
  return script ? [...direct, script] : direct;
}

/** A Windows path says nothing on another system, and Git Bash has its own /bin and /usr. */
function isForeign(path: string): boolean {
  return process.platform === "win32" ? /^\/(?:bin|usr)\//.test(path) : /^[a-z]:/i.test(path);
}

export function filesNamedBy(runs: Run[]): NamedFile[] {
  const files = new Map<string, NamedFile>();
  const checked = new Set<string>();
  let checksAbsentFile = false;
  for (const run of runs) {
    for (const { word, interpreter, args } of scriptWords(run)) {
      const located = locate(run.cwd, word);
      if (!isKnown(located) || isForeign(located)) continue;
      const named = pathOf(word, run);
      // Node tries extensions and folders by itself.
      const endings = interpreter === "node" ? ["", ".js", "/index.js"] : [""];
      const path = endings.map((end) => named + end).find((at) => kindOf(at) === "file") ?? named;
      files.set(`${path} ${interpreter}`, {
        path,
        written: withoutStandIns(word),
        relative: located.includes(WHEREVER),
        interpreter,
        args,
        run,
        exists: kindOf(path) === "file" || (interpreter !== undefined && kindOf(path) === "folder"),
        isOptional: checksAbsentFile || checked.has(word) || checked.has(basename(named)),
      });
    }
    for (const name of probedNames(run.argv)) checked.add(name);
    for (const path of testedFiles(run).map((word) => pathOf(word, run))) {
      // A file of the same name in another folder is its second choice.
      checked.add(basename(path));
      checksAbsentFile ||= !kindOf(path);
    }
  }
  return [...files.values()];
}

import { resolve } from "node:path";
import { attempt } from "../base/errors.ts";
import { kindOf } from "../base/files.ts";
import { isKnown } from "../base/marks.ts";
import { locate } from "../base/paths.ts";
import { readExactly } from "../base/read-file.ts";
import { MAX_SCRIPT_MB } from "../install/folder.ts";
import type { Run } from "../shell/index.ts";
import { interpreted } from "../shell/index.ts";
import { WHEREVER, withoutStandIns } from "./stand-ins.ts";

/** A file that a hook's command runs. */
export interface ScriptUse {
  path: string;
  /** As the command names it, with variables filled in. */
  written: string;
  /** It depends on the folder that the hook starts in. */
  relative: boolean;
  /** The program that reads it. Nothing if it is started itself, which takes the execute bit. */
  interpreter: string | undefined;
  args: string[];
  exists: boolean;
  /** Nothing unless it is a regular text file within the limit. */
  text: string | undefined;
  /** The command checks for it, or for something else that is absent, before running it. */
  guarded: boolean;
}

const PROBES = ["which", "type", "hash"];

function pathOf(word: string, { cwd }: Run): string {
  return resolve(withoutStandIns(locate(cwd, word)));
}

/** The operands of `[ -f … ]` and its like, with the run that tests each. */
export function fileTests(runs: Run[]): { word: string; run: Run }[] {
  return runs
    .filter(({ name }) => name === "test" || name === "[")
    .flatMap((run) =>
      run.argv
        .filter((_, at) => /^-[defrsx]$/.test(run.argv[at - 1] ?? ""))
        .map((word) => ({ word, run })),
    );
}

/** The programs that `command -v` and its like ask about. */
export function probedNames(runs: Run[]): string[] {
  return runs
    .filter(
      ({ name, argv }) =>
        PROBES.includes(name) || (name === "command" && /^-v$/i.test(argv[1] ?? "")),
    )
    .flatMap(({ argv }) => argv.slice(1));
}

/** The word that names a run's script, and the program that reads it. */
function scriptWord(run: Run): { word: string; interpreter?: string; args: string[] }[] {
  const { name, argv, managed } = run;
  const [program = "", ...args] = argv;
  if (program === "source" || program === ".") {
    return args[0]?.includes("/") ? [{ word: args[0], interpreter: "source", args: [] }] : [];
  }
  const direct = /[\\/]/.test(program) && !program.startsWith("@") ? [{ word: program, args }] : [];
  // `uv run hook.py` runs a file by its name alone.
  if (managed && /\.py$/.test(program)) return [{ word: program, interpreter: "python", args }];
  const { file, positional = [] } = interpreted(name, args) ?? {};
  // Without a slash or an extension it may be a subcommand, as in `bun run lint`.
  const isFile = file !== undefined && /[./]/.test(file) && !file.startsWith("/dev/");
  return isFile
    ? [...direct, { word: file, interpreter: name, args: positional.slice(1) }]
    : direct;
}

export function scriptsOf(runs: Run[]): ScriptUse[] {
  const uses = runs.flatMap((run, index) =>
    scriptWord(run).flatMap(({ word, interpreter, args }): ScriptUse[] => {
      const located = locate(run.cwd, word);
      // A Windows path says nothing on another system.
      if (!isKnown(located) || (/^[a-z]:/i.test(located) && process.platform !== "win32")) {
        return [];
      }
      const named = pathOf(word, run);
      // Node tries extensions and folders by itself.
      const endings = interpreter === "node" ? ["", ".js", "/index.js"] : [""];
      const path =
        endings.map((ending) => named + ending).find((file) => kindOf(file) === "file") ?? named;
      const before = runs.slice(0, index);
      const guarded =
        probedNames(before).includes(word) ||
        fileTests(before).some(
          (test) => pathOf(test.word, test.run) === named || !kindOf(pathOf(test.word, test.run)),
        );
      return [
        {
          path,
          written: withoutStandIns(word),
          relative: located.includes(WHEREVER),
          interpreter,
          args,
          exists:
            kindOf(path) === "file" || (interpreter !== undefined && kindOf(path) === "folder"),
          text: attempt(() => readExactly(path, MAX_SCRIPT_MB)),
          guarded,
        },
      ];
    }),
  );
  return [...new Map(uses.map((use) => [`${use.path} ${use.interpreter}`, use])).values()];
}

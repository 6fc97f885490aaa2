import { extname } from "node:path";
import { locate } from "../base/paths.ts";
import { interpreted } from "../shell/index.ts";

export interface ScriptWord {
  word: string;
  /** Nothing if the script is started itself. */
  interpreter?: string;
  args: string[];
}

const JAVASCRIPT = ".js .mjs .cjs .jsx .ts .mts .cts .tsx";

/** Programs whose options hookkit does not know, and the extensions of the scripts that they run. */
const RUNNERS = new Map(
  Object.entries({
    awk: ".awk",
    bb: ".clj .bb",
    dart: ".dart",
    deno: JAVASCRIPT,
    dotnet: ".cs",
    elixir: ".exs",
    go: ".go",
    java: ".java",
    jiti: JAVASCRIPT,
    jq: ".jq",
    julia: ".jl",
    kotlin: ".kts",
    lua: ".lua",
    nu: ".nu",
    osascript: ".scpt .applescript",
    rscript: ".R .r",
    "rust-script": ".rs",
    swift: ".swift",
    "vite-node": JAVASCRIPT,
    zx: JAVASCRIPT,
  }),
);

function hasExtension(word: string, extensions = ""): boolean {
  return extname(word) !== "" && extensions.split(" ").includes(extname(word));
}

/** Any other word may be a subcommand or a package's script, as in `bun run lint.fix`. */
function looksLikeFile(word: string, program: string): boolean {
  if (word.includes("/")) return !word.startsWith("/dev/");
  return program === "bun" ? hasExtension(word, `${JAVASCRIPT} .sh`) : word.includes(".");
}

/** `bun --cwd tools a.ts` looks for the file in that folder. */
function fromOwnFolder(file: string, args: string[]): string {
  const options = args.slice(0, args.indexOf(file)).flatMap((arg) => arg.split(/(?<=^--cwd)=/));
  const folder = options.includes("--cwd") && options[options.indexOf("--cwd") + 1];
  return folder ? locate(folder, file) : file;
}

/** The script that a program is told to read and run. */
export function scriptRunBy(name: string, words: string[]): ScriptWord | undefined {
  // Yarn and pnpm take the name of a package's program with no `exec` before it.
  const isManager = name === "yarn" || name === "pnpm";
  const [interpreter = "", ...args] = isManager ? words : [name, ...words];
  const { file, positional = [] } = interpreted(interpreter, args) ?? {};
  if (file !== undefined) {
    const script = { word: fromOwnFolder(file, args), interpreter, args: positional.slice(1) };
    return looksLikeFile(file, interpreter) ? script : undefined;
  }
  const at = args.findIndex((arg) => !arg.startsWith("-") && arg !== "run");
  const word = args[at] ?? "";
  const isScript = hasExtension(word, RUNNERS.get(interpreter.toLowerCase()));
  return isScript ? { word, interpreter, args: args.slice(at + 1) } : undefined;
}

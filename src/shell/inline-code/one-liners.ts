import type { Effect } from "../../base/effect.ts";
import { GUESS, UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { byName, deletes, writes } from "../programs/effects.ts";
import type { Language } from "../programs/interpreters.ts";
import { argumentsAt, receiverAt, skeletonOf } from "./code-text.ts";
import { itemsOf, valuesIn } from "./code-values.ts";

/** What a short program in another language would do, read from its calls with literal arguments. */
export interface CodeEffects {
  effects: Effect[];
  reads: string[];
  /** Shell text and argument lists that it starts. */
  commands: { command: string | string[]; folder: string }[];
}

interface Call {
  /** The arguments' values. For a method of a path object, that path comes first. */
  values: string[];
  /** The arguments as written, with strings masked. */
  written: string[];
  receiver: string;
  /** Somewhere the program sets `recursive: true`, perhaps in a variable. */
  mayRecurse: boolean;
}

const writeFirst = ({ values }: Call): Effect[] => writes(values.slice(0, 1));

function open({ values }: Call): Effect[] {
  const [first = "", second = "", third] = values;
  // Perl puts a handle first, and the mode before the path or joined to it.
  const [, perlPath] = /^\+?>>?\s*(.*)$/s.exec(second) ?? [];
  if (perlPath !== undefined)
    return writes([perlPath || (third ?? UNKNOWN)], { append: second.includes(">>") });
  const writing = values.slice(1).some((mode) => /^(?:[wax][bt+s]{0,2}|r[bs]?\+b?)$/.test(mode));
  return writing
    ? writes([first], { append: values.slice(1).some((mode) => /^a[bt+s]{0,2}$/.test(mode)) })
    : [];
}

function remove({ values, written: [, options = ""], receiver, mayRecurse }: Call): Effect[] {
  const recursive =
    /recursive(?!\W+false)|§\s*:\s*true/.test(options) ||
    (mayRecurse && /^\w+$/.test(options)) ||
    /^fs_?e(?:xtra)?$/.test(receiver);
  return deletes(values.slice(0, 1), recursive ? "all" : undefined);
}

const READS =
  "readFile readFileSync createReadStream readTextFile readTextFileSync read readlines " +
  "read_text read_bytes file_get_contents readfile dotenv_values";

const CALLS: [names: string, effects: (call: Call) => Effect[]][] = [
  [
    "rmtree remove_tree rm_rf rm_r remove_dir remove_entry rimraf rimrafSync emptyDirSync",
    ({ values }) => deletes(values.slice(0, 1), "all"),
  ],
  ["rm rmSync rmdir rmdirSync remove removeSync unlink unlinkSync rm_f", remove],
  ["open openSync fopen", open],
  [
    "input FileInput",
    (call) => (/inplace ?= ?[T1]/.test(call.written.join()) ? writeFirst(call) : []),
  ],
  [READS, () => []],
  ["appendFile appendFileSync", ({ values }) => writes(values.slice(0, 1), { append: true })],
  [
    "writeFile writeFileSync createWriteStream writeTextFile " +
      "writeTextFileSync truncate truncateSync write write_text write_bytes file_put_contents set_key",
    writeFirst,
  ],
  [
    "copy copy2 copyfile copyFile copyFileSync cp cpSync",
    ({ values: [copyOf, path = ""] }) => [{ action: "write", path, copyOf }],
  ],
  [
    "move mv rename renameSync replace",
    ({ values: [from = "", path = ""] }) => [
      { action: "move", path: from },
      { action: "replace", path },
    ],
  ],
];

const STARTS_COMMAND =
  "system popen Popen run call check_call check_output exec execSync execFile execFileSync " +
  "spawn spawnSync shell_exec";
// Lists, strings and streams have methods of these names too.
const NEEDS_MODULE = /^(?:remove|replace|read|readlines|write|copy|move|run|call)$/;
const MODULE = /(?:^|\.)(?:os|shutil|subprocess|sp|fs|fse|fs_extra|Deno|Bun|File|FileUtils)$/;
const CHILD_PROCESS = /child|^cp$|shell/i;
const MAX_FOLDER = 200;

/** `args` are the words after the code on the command line. */
export function codeEffects(source: string, language: Language, args: string[] = []): CodeEffects {
  const { code: masked, strings } = skeletonOf(source, language);
  // `require("fs").rm` reads as `fs.rm`, and `rimraf.sync` as `rimraf`.
  const code = masked
    .replace(/\b(?:require|__import__)\(§(\d+)§\)/g, (_, index: string) =>
      String(strings[Number(index)])
        .replace(/^node:/, "")
        .replace(/\W/g, "_"),
    )
    .replace(
      /(?:sys|process)\.argv\[(\d)\]/g,
      (_, nth: string) => `§${strings.push(args[Number(nth) - 1] ?? UNKNOWN) - 1}§`,
    )
    .replaceAll("rimraf.sync", "rimraf");
  const mayRecurse = /recursive\s*:\s*true/.test(code);
  const { spelt, texts } = valuesIn({ code, strings });
  const handlers = byName(CALLS);
  const names = ["chdir", ...handlers.keys(), ...STARTS_COMMAND.split(" ")].join("|");
  const result: CodeEffects = { effects: [], reads: [], commands: [] };
  let folder = ".";

  for (const { 0: name, index } of code.matchAll(
    new RegExp(`\\b(?:${names})(?= ?[(§]| \\w)`, "g"),
  )) {
    const receiver = receiverAt(code, index);
    const after = index + name.length;
    const hasParentheses = /^ ?\(/.test(code.slice(after, after + 2));
    if (!hasParentheses && language !== "perl" && language !== "ruby") continue;
    if (/(?:import|def|function|sub) $/.test(code.slice(Math.max(0, index - 9), index))) continue;
    if (NEEDS_MODULE.test(name) && !MODULE.test(receiver)) continue;
    // A regex has an `exec` too.
    if (name === "exec" && code[index - 1] === "." && !CHILD_PROCESS.test(receiver)) continue;

    const written = argumentsAt(code, after);
    const [first = "", ...rest] = written;
    const evaluate = (expression: string): string => {
      const [text = UNKNOWN, ...others] = texts(expression, index);
      return others.length > 0 ? GUESS + text : text;
    };
    const handler = handlers.get(name);
    if (name === "chdir")
      folder = locate(folder.length > MAX_FOLDER ? UNKNOWN : folder, evaluate(first));
    else if (!handler) {
      const [, cwd] = /\bcwd ?[=:] ?([^,}]+)/.exec(rest.join()) ?? [];
      const command = commandOf([spelt(first, index)[0] ?? first, ...rest], evaluate);
      result.commands.push({ command, folder: cwd ? locate(folder, evaluate(cwd)) : folder });
    } else {
      const onPath = language === "python" && !/^(?:os|shutil|io|codecs)?$/.test(receiver);
      const isMethod = onPath && /^(?:open|unlink|rename|(?:read|write)_\w+)$/.test(name);
      const others = (isMethod ? written : rest).map(evaluate);
      for (const path of texts(isMethod ? receiver : first, index)) {
        const effects = handler({ values: [path, ...others], written, receiver, mayRecurse });
        const reads = READS.split(" ").includes(name) || (handler === open && effects.length === 0);
        if (reads) result.reads.push(locate(folder, path));
        for (const effect of effects) {
          result.effects.push({ ...effect, path: locate(folder, effect.path) });
        }
      }
    }
  }
  return result;
}

/** `system("rm x")` is shell text. `run(["rm", "x"])` and `spawn("rm", ["x"])` are lists. */
function commandOf(written: string[], evaluate: (expression: string) => string): string | string[] {
  const [first = "", second = ""] = written;
  if (first.startsWith("[")) return itemsOf(first).map(evaluate);
  if (second.startsWith("[")) return [first, ...itemsOf(second)].map(evaluate);
  return second.startsWith("§") ? written.map(evaluate) : evaluate(first);
}

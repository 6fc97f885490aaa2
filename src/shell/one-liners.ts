import { argumentsAt, evaluator, receiverAt, skeletonOf } from "./code-text.ts";
import { deletes, writes } from "./effects.ts";
import type { Language } from "./interpreters.ts";
import { UNKNOWN } from "./marks.ts";
import type { Effect } from "./types.ts";

/** What a short program in another language would do, read from its calls with literal arguments. */
export interface CodeEffects {
  effects: Effect[];
  /** Shell text and argument lists that it starts. */
  commands: (string | string[])[];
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
  if (perlPath !== undefined) return writes([perlPath || (third ?? UNKNOWN)]);
  const writing = values.slice(1).some((mode) => /^(?:[wax][bt+s]{0,2}|r[bs]?\+b?)$/.test(mode));
  return writing ? writes([first]) : [];
}

function remove({ values, written: [, options = ""], receiver, mayRecurse }: Call): Effect[] {
  const recursive =
    /recursive(?!\W+false)|§\s*:\s*true/.test(options) ||
    (mayRecurse && /^\w+$/.test(options)) ||
    /^fs_?e(?:xtra)?$/.test(receiver);
  return deletes(values.slice(0, 1), recursive ? "all" : undefined);
}

const CALLS: [names: string, effects: (call: Call) => Effect[]][] = [
  [
    "rmtree remove_tree rm_rf rm_r remove_dir remove_entry rimraf rimrafSync emptyDirSync",
    ({ values }) => deletes(values.slice(0, 1), "all"),
  ],
  ["rm rmSync rmdir rmdirSync remove removeSync unlink unlinkSync rm_f", remove],
  ["open openSync fopen", open],
  [
    "writeFile writeFileSync appendFile appendFileSync createWriteStream writeTextFile " +
      "writeTextFileSync truncate truncateSync write write_text write_bytes file_put_contents",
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
const NEEDS_MODULE = /^(?:remove|replace|write|copy|move|run|call)$/;
const MODULE = /(?:^|\.)(?:os|shutil|subprocess|sp|fs|fse|fs_extra|Deno|Bun|File|FileUtils)$/;

export function codeEffects(source: string, language: Language): CodeEffects {
  const skeleton = skeletonOf(source, language);
  // `require("fs").rm` reads as `fs.rm`, and `rimraf.sync` as `rimraf`.
  const code = skeleton.code
    .replace(/\b(?:require|__import__)\(§(\d+)§\)/g, (_, index: string) =>
      String(skeleton.strings[Number(index)])
        .replace(/^node:/, "")
        .replace(/\W/g, "_"),
    )
    .replaceAll("rimraf.sync", "rimraf");
  const mayRecurse = /recursive\s*:\s*true/.test(code);
  const evaluate = evaluator(skeleton);
  const handlers = new Map(
    CALLS.flatMap(([names, handler]) => names.split(" ").map((name) => [name, handler] as const)),
  );
  const names = [...handlers.keys(), ...STARTS_COMMAND.split(" ")].join("|");
  const result: CodeEffects = { effects: [], commands: [] };

  for (const { 0: name, index } of code.matchAll(
    new RegExp(`\\b(?:${names})(?= ?[(§]| \\w)`, "g"),
  )) {
    const receiver = receiverAt(code, index);
    if (/(?:import|def|function|sub) $/.test(code.slice(Math.max(0, index - 9), index))) continue;
    const after = index + name.length;
    const written = argumentsAt(code, after);
    const hasParentheses = /^ ?\(/.test(code.slice(after, after + 2));
    if (!hasParentheses && language !== "perl" && language !== "ruby") continue;
    if (NEEDS_MODULE.test(name) && !MODULE.test(receiver)) continue;

    const handler = handlers.get(name);
    if (!handler) result.commands.push(commandOf(written, evaluate));
    else {
      const onPath =
        language === "python" && receiver !== "" && !/^(?:os|shutil|io|codecs)$/.test(receiver);
      const isMethod = onPath && /^(?:open|unlink|rename|write_\w+)$/.test(name);
      const values = (isMethod ? [receiver, ...written] : written).map(evaluate);
      result.effects.push(...handler({ values, written, receiver, mayRecurse }));
    }
  }
  return result;
}

/** `system("rm x")` is shell text. `run(["rm", "x"])` and `spawn("rm", ["x"])` are lists. */
function commandOf(written: string[], evaluate: (expression: string) => string): string | string[] {
  const [first = "", second = ""] = written;
  const items = (list: string): string[] => argumentsAt(`(${list.slice(1)}`, 0).map(evaluate);
  if (first.startsWith("[")) return items(first);
  if (second.startsWith("[")) return [evaluate(first), ...items(second)];
  return second.startsWith("§") ? written.map(evaluate) : evaluate(first);
}

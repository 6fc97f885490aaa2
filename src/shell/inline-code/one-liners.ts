import type { Effect } from "../../base/effect.ts";
import { UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import type { Language } from "../programs/interpreters.ts";
import { bindingsIn } from "./bindings.ts";
import { CALLS, type FileAction, type FileCall } from "./calls.ts";
import { argumentsAt, receiverAt, type Skeleton, skeletonOf } from "./code-text.ts";
import { type CodeScope, expressionsFor, itemsOf, textOf, textsOf } from "./code-values.ts";

/** What a short program in another language would do, read from its calls with literal arguments. */
export interface CodeEffects {
  effects: Effect[];
  reads: string[];
  /** Shell text and argument lists that it starts. */
  commands: { command: string | string[]; folder: string }[];
}

/** A call as it stands in the code. */
interface Call {
  name: string;
  at: number;
  receiver: string;
  written: string[];
}

// Lists, strings and streams have methods of these names too.
const NEEDS_MODULE = /^(?:remove|replace|read|readlines|file|write|copy|move|run|call)$/;
const MODULE = /(?:^|\.)(?:os|shutil|subprocess|sp|fs|fse|fs_extra|Deno|Bun|File|FileUtils)$/;
const CHILD_PROCESS = /child|^cp$|shell/i;
const PATHLIB_METHOD = /^(?:open|unlink|rename|(?:read|write)_\w+)$/;
const MAX_FOLDER = 200;

/** `args` are the words after the code on the command line. */
export function codeEffects(source: string, language: Language, args: string[] = []): CodeEffects {
  const { code, strings } = simplified(skeletonOf(source, language), args);
  const bindings = bindingsIn(code);
  const mayRecurse = /recursive\s*:\s*true/.test(code);
  const result: CodeEffects = { effects: [], reads: [], commands: [] };
  let folder = ".";

  for (const call of callsIn(code, language)) {
    const scope = { strings, bindings, at: call.at };
    const action = CALLS.get(call.name);
    if (action === "changes folder") {
      folder = locate(
        folder.length > MAX_FOLDER ? UNKNOWN : folder,
        textOf(call.written[0] ?? "", scope),
      );
    } else if (action === "starts a command") {
      const [, cwd] = /\bcwd ?[=:] ?([^,}]+)/.exec(call.written.slice(1).join()) ?? [];
      const there = cwd ? locate(folder, textOf(cwd, scope)) : folder;
      result.commands.push({ command: commandOf(call.written, scope), folder: there });
    } else if (action) {
      for (const given of argumentsOf(call, language, scope)) {
        addFrom(folder, action({ ...call, ...given, mayRecurse }), result);
      }
    }
  }
  return result;
}

function addFrom(
  folder: string,
  { effects = [], reads = [] }: ReturnType<FileAction>,
  result: CodeEffects,
): void {
  for (const path of reads) result.reads.push(locate(folder, path));
  for (const effect of effects)
    result.effects.push({ ...effect, path: locate(folder, effect.path) });
}

/** `require("fs").rm` becomes `fs.rm`, `rimraf.sync` becomes `rimraf`, and `argv[1]` its value. */
function simplified({ code, strings }: Skeleton, args: string[]): Skeleton {
  const all = [...strings];
  const moduleName = (_: string, index: string): string =>
    String(all[Number(index)])
      .replace(/^node:/, "")
      .replace(/\W/g, "_");
  const argument = (_: string, nth: string): string =>
    `§${all.push(args[Number(nth) - 1] ?? UNKNOWN) - 1}§`;
  const simple = code
    .replace(/\b(?:require|__import__)\(§(\d+)§\)/g, moduleName)
    .replace(/(?:sys|process)\.argv\[(\d)\]/g, argument)
    .replaceAll("rimraf.sync", "rimraf");
  return { code: simple, strings: all };
}

/** The calls that are in the table, without those that only share a name with one. */
function* callsIn(code: string, language: Language): Generator<Call> {
  const needsParentheses = language !== "perl" && language !== "ruby";
  for (const { 0: name, index: at } of code.matchAll(
    needsParentheses ? /\b\w+(?= ?\()/g : /\b\w+(?= ?[(§]| \w)/g,
  )) {
    if (!CALLS.has(name)) continue;
    const receiver = receiverAt(code, at);
    const isDefinition = /(?:import|def|function|sub) $/.test(code.slice(Math.max(0, at - 9), at));
    const isOtherMethod = NEEDS_MODULE.test(name) && !MODULE.test(receiver);
    const isRegexExec = name === "exec" && code[at - 1] === "." && !CHILD_PROCESS.test(receiver);
    if (isDefinition || isOtherMethod || isRegexExec) continue;
    yield { name, at, receiver, written: argumentsAt(code, at + name.length) };
  }
}

/** A call's values, once for each path that it may be given. */
function argumentsOf(
  { name, receiver, written }: Call,
  language: Language,
  scope: CodeScope,
): Pick<FileCall, "path" | "others">[] {
  const onObject = language === "python" && !/^(?:os|shutil|io|codecs)?$/.test(receiver);
  const [first = "", ...rest] =
    onObject && PATHLIB_METHOD.test(name) ? [receiver, ...written] : written;
  const others = rest.map((argument) => textOf(argument, scope));
  return textsOf(first, scope).map((path) => ({ path, others }));
}

/** `system("rm x")` is shell text. `run(["rm", "x"])` and `spawn("rm", ["x"])` are lists. */
function commandOf([written = "", ...rest]: string[], scope: CodeScope): string | string[] {
  const [first = written] = expressionsFor(written, scope);
  const [second = ""] = rest;
  const texts = (list: string[]): string[] => list.map((item) => textOf(item, scope));
  if (first.startsWith("[")) return texts(itemsOf(first));
  if (second.startsWith("[")) return texts([first, ...itemsOf(second)]);
  return second.startsWith("§") ? texts([first, ...rest]) : textOf(first, scope);
}

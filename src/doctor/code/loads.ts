import { isBuiltin } from "node:module";
import { dirname, join, resolve } from "node:path";
import { forwardSlashes, programName } from "../../base/paths.ts";
import { interpreted } from "../../shell/index.ts";
import { type Code, nodesOfType, unwrapped } from "./code.ts";
import type { CallStep } from "./outline.ts";
import { is, restOfStatement } from "./tokens.ts";

/** Another file that a script's text names, to load it or to hand over to it. */
export interface LoadedFile {
  /** Where it may be, the likeliest first. */
  paths: string[];
  /** If it is at none of them, code that bears on the hook was not read. */
  matters: boolean;
  /** For a script that is started, and not loaded: the command, and the program that reads it. */
  start?: { step: CallStep; interpreter: string | undefined };
}

const MODULE_ENDINGS = ["", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts"];
/** A package or an alias that may write the hook's answer for it. */
const OWN_PACKAGE = /hook|helper|common|^(?:lib|utils?|shared|core)\b|^[@~]\/|^#/i;

export function loadsOf(code: Code, file: string): LoadedFile[] {
  const folder = dirname(file);
  if (code.language === "shell") return shellLoads(code, folder);
  return code.language === "python" ? pythonLoads(code, folder) : namedLoads(code, folder);
}

/** A script names its neighbours from its own folder, or from the root of its project or plugin. */
function nearby(folder: string): string[] {
  return ["", "..", "../..", "../../.."].map((way) => join(folder, way));
}

const EXPANSION = /[)}`]|\$\w+/;

/** Where a word may lead. Of a path, only what follows its last unknown part is known. */
function pathFinder(code: Code, folder: string): (word: string) => string[] {
  const values = new Map<string, string>();
  const filledIn = (text: string): string =>
    text
      .slice(-200)
      .replace(/\$\{(\w+)\}|\$(\w+)/g, (all, braced, bare) => values.get(braced ?? bare) ?? all);
  for (const node of nodesOfType(code, "Assignment")) {
    if (node.value.type !== "Word") continue;
    // `$(cd "$here/lib" && pwd)` is that folder.
    const value = node.value.value.slice(-200).replace(/"? (?:\S{1,20} ){0,2}&& pwd(?: -P)?\)/, "");
    values.set(node.name, filledIn(value).slice(-200));
  }
  const bases = nearby(folder);
  return (word) => {
    const tail = filledIn(word).split(EXPANSION).at(-1)?.replaceAll('"', "");
    return tail ? bases.map((base) => join(base, tail)) : [];
  };
}

function shellLoads(code: Code, folder: string): LoadedFile[] {
  const { steps } = code.outline;
  const pathsOf = pathFinder(code, folder);
  return steps.flatMap((step, index): LoadedFile[] => {
    if (step.kind !== "call" || !step.command) return [];
    const { words, isTested } = step.command;
    if (step.name === "source" || step.name === ".") {
      return [{ paths: pathsOf(words[1] ?? ""), matters: true }];
    }
    const handsOver = step.name === "exec" || (!isTested && index >= steps.length - 2);
    if (!handsOver) return [];
    const [program = "", ...args] = unwrapped(words);
    const { file } = interpreted(programName(program), args) ?? {};
    const isOwnProgram =
      /[/$]|\.(?:py|[jt]s)$/.test(program) && !/^\/(?:usr|bin|opt)\//.test(program);
    const isScript = file === undefined ? isOwnProgram : file !== "-";
    const start = { step, interpreter: file === undefined ? undefined : programName(program) };
    return isScript ? [{ paths: pathsOf(file ?? program), matters: true, start }] : [];
  });
}

function pythonLoads({ tokens, text }: Code, folder: string): LoadedFile[] {
  const added = tokens
    .flatMap((token, index) => (token.text.startsWith("sys.path.") ? [index] : []))
    .slice(0, 4)
    .map((index) => restOfStatement(tokens, index).filter(({ kind }) => kind === "string"))
    .flatMap((strings) => nearby(folder).map((base) => join(base, ...strings.map((s) => s.text))));
  const bases = [...new Set([folder, ...added])];
  const imports = text.matchAll(
    /^[ \t]{0,40}(?:from (\.{0,4})([\w.]{0,200}) import \(?\s{0,40}|import )([\w., ]{0,200})/gm,
  );
  return Array.from(imports).flatMap(({ 1: dots, 2: module, 3: list = "" }) => {
    const names = list.split(",", 8).map((name) => name.trim().split(" ")[0] ?? "");
    const from = dots ? [join(folder, "../".repeat(dots.length - 1))] : bases;
    const load = (name: string, matters: boolean): LoadedFile => {
      const stems = from.map((base) => join(base, name.replaceAll(".", "/")));
      return { paths: stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]), matters };
    };
    if (module === undefined) return names.map((name) => load(name, OWN_PACKAGE.test(name)));
    // What is imported from a package may be a module in its turn.
    const inner = names.map((name) => load(`${module}.${name}`, false));
    return [load(module, module !== "" && (dots !== "" || OWN_PACKAGE.test(module))), ...inner];
  });
}

const LOADS = ["from", "import", "require", "require_relative", "require_once", "Import-Module"];

/** Languages that name a file in a string. */
function namedLoads({ tokens, language }: Code, folder: string): LoadedFile[] {
  return tokens.flatMap((token, index): LoadedFile[] => {
    const isDotSource = language === "powershell" && is(token, ".") && token.indent !== undefined;
    if (!isDotSource && !is(token, ...LOADS)) return [];
    const next = tokens[index + 1];
    const isCall = is(next, "(");
    if (!isCall && next?.kind !== "string") return [];
    const given = isCall ? restOfStatement(tokens, index + 2) : [next];
    const strings = given.flatMap((part) => (part?.kind === "string" ? part.text : []));
    const name = forwardSlashes(strings.join("/").slice(0, 200)).replace(/^\$PSScriptRoot/, ".");
    const isPackage = given.length === 1 && strings.length === 1 && !/^[./]/.test(name);
    if (isPackage && token.text !== "require_relative") {
      return isBuiltin(name) ? [] : [{ paths: [], matters: OWN_PACKAGE.test(name) }];
    }
    if (name.endsWith(".json")) return [];
    const stem = resolve(folder, name);
    const endings = language === "ruby" ? ["", ".rb"] : MODULE_ENDINGS;
    const paths = [...endings.map((ending) => stem + ending), stem.replace(/js$/, "ts")];
    return [{ paths: name ? paths : [], matters: true }];
  });
}

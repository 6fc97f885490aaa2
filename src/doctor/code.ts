import { parse, type SyntaxNode } from "unbash";
import { programName } from "../base/paths.ts";
import type { Place } from "../checks/finding.ts";
import { interpreted, type Language, nodesOf, withoutComments } from "../shell/index.ts";
import type { ScriptUse } from "./script-uses.ts";

/** Text that a hook runs, in whatever language. */
export interface Code {
  /** With comments blanked, so that offsets hold. */
  text: string;
  language: Language;
  /** The program that runs it: `sh`, `bash`, `node`. */
  runner: string;
  isInline: boolean;
  /** For shell code, every node of its tree. */
  nodes: SyntaxNode[];
  placeOf(offset: number): Place;
}

const BY_EXTENSION: Record<string, string> = {
  py: "python",
  js: "node",
  mjs: "node",
  cjs: "node",
  ts: "node",
};

function codeOf(
  source: string,
  language: Language,
  runner: string,
): Pick<Code, "text" | "language" | "runner" | "nodes"> {
  const nodes = language === "shell" ? nodesOf(parse(source)) : [];
  return { text: withoutComments(source, language), language, runner, nodes };
}

export function inlineCode(source: string, language: Language, at: Place, runner: string): Code {
  return { ...codeOf(source, language, runner), isInline: true, placeOf: () => at };
}

/** The program that a script's first line names, looking through `env`. */
export function shebangOf(text: string): { path: string; program: string } | undefined {
  const [path, ...args] = /^#! *(.*)/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  if (!path) return undefined;
  const viaEnv = programName(path) === "env" && args.find((word) => !/^-|=/.test(word));
  return { path, program: viaEnv || path };
}

export function scriptCode(
  { path, text, interpreter }: ScriptUse,
  shell: string,
): Code | undefined {
  if (text === undefined || text.includes("\0") || path.includes("node_modules")) return undefined;
  const named = interpreter === "source" ? undefined : interpreter;
  // A script with no shebang is read by the shell that started it.
  const runner = programName(named ?? shebangOf(text)?.program ?? shell);
  const byExtension = BY_EXTENSION[path.split(".").at(-1) ?? ""] ?? "";
  const language = (interpreted(runner, []) ?? interpreted(byExtension, []))?.language;
  if (!language) return undefined;
  // A carriage return is another rule's to report.
  const source = text.replace(/\r(?=\n)|^\uFEFF/g, " ");
  return {
    ...codeOf(source, language, runner),
    isInline: false,
    placeOf: (offset) => ({ file: path, text, offset }),
  };
}

/** The first place where a pattern matches in any of a hook's code. */
export function search(code: Code[], pattern: RegExp): Place | undefined {
  for (const { text, placeOf } of code) {
    const index = text.search(pattern);
    if (index >= 0) return placeOf(index);
  }
  return undefined;
}

/** An exit with this status, or a constant that holds it, in shell, Python or JavaScript. */
export function exitPattern(code: Code[], status: number): RegExp {
  const definition = new RegExp(String.raw`\b[A-Z_]{2,40}(?= ?= ?${status}\b)`, "g");
  const names = code.flatMap(({ text }) => text.match(definition)?.slice(0, 10) ?? []);
  const value = [status, ...names.map((name) => String.raw`(?:"?\$\{?|\w+\.)?${name}`)].join("|");
  return new RegExp(
    String.raw`(?:\bexit\s+|\b_?exit\s*\(\s*|SystemExit\s*\(\s*|exitCode\s*=\s*)(?:${value})\b`,
    "g",
  );
}

const DENIES =
  /(?:permissionDecision|behavior|decision)\\?["']?\]?\s*[:=]\s*\\?["'](?:deny|block)\b/;

/** Where a hook blocks: by exit 2, or by a JSON answer. Either may go through a function of its own. */
export function blockingPlace(code: Code[]): Place | undefined {
  const given = (sign: RegExp, place: RegExp): Place | undefined =>
    search(code, sign) && search(code, place);
  return (
    search(code, exitPattern(code, 2)) ??
    search(code, DENIES) ??
    search(code, /\bexit\([^()\n]{0,80}(?:\?|else) 2\b/) ??
    given(/exit\(main\(/, /\breturn 2\b/) ??
    given(/\bexit "?\$/, /\b(?:die|fail|abort|bail) 2\b/) ??
    given(/permissionDecision/, /\(["']deny["']/)
  );
}

/** Whether the code leans on files of its own that were not read, where the missing part may be. */
export function usesHelpers(code: Code[]): boolean {
  const helper =
    /^\s*(?:source|\.) +\S|(?:from|require\(|import\()\s*["']\.|^from (?:\.|\w*(?:util|lib|common|hook|helper))|sys\.path/m;
  return (
    search(
      code.filter(({ isInline }) => !isInline),
      helper,
    ) !== undefined
  );
}

import { parse, type SyntaxNode } from "unbash";
import { append, once } from "../../base/collections.ts";
import { programName } from "../../base/paths.ts";
import { interpreted, type Language, unwrap } from "../../shell/index.ts";
import type { Place } from "../finding.ts";
import type { CallStep, Outline, ShellCommand } from "./outline.ts";
import { shallowNodes, shellOutline } from "./shell-outline.ts";
import { tokenOutline } from "./token-outline.ts";
import { scan, type Token } from "./tokens.ts";

/** One piece of text that a hook runs: its command, a file, or a one-liner inside either. */
export interface Code {
  /** With comments blanked, so that offsets hold. */
  text: string;
  language: Language;
  /** The program that runs it: `sh`, `bash`, `node`. */
  runner: string;
  /** The file that it is the whole of. */
  file: string | undefined;
  /** The code is written in the settings. */
  isInline: boolean;
  /** For shell code, every node of its tree. */
  nodes: SyntaxNode[];
  /** For any other. */
  tokens: Token[];
  outline: Outline;
  /** The one-liners and here-documents that its commands hand to an interpreter. */
  embedded: Map<CallStep, Code>;
  placeOf(offset: number): Place;
}

type Origin = Pick<Code, "language" | "runner" | "file" | "isInline" | "placeOf">;

const MAX_EMBEDDING = 2;
export const MAX_EMBEDDED = 200;
const MAX_WRAPPERS = 8;

export function readCode(source: string, origin: Origin, depth = 0): Code {
  const { language } = origin;
  const embedded = new Map<CallStep, Code>();
  if (language !== "shell") {
    const scanned = scan(source, language);
    const outline = tokenOutline(scanned, language);
    return { ...origin, ...scanned, nodes: [], outline, embedded };
  }
  const root = parse(source);
  const outline = shellOutline(root, source);
  for (const step of depth < MAX_EMBEDDING ? outline.steps : []) {
    if (step.kind !== "call" || !step.command) continue;
    if (embedded.size === MAX_EMBEDDED) break;
    const inner = embeddedIn(step.command, step.offset, origin, depth);
    if (inner) embedded.set(step, inner);
  }
  const text = withoutShellComments(source);
  return { ...origin, text, nodes: shallowNodes(root), tokens: [], outline, embedded };
}

const byType = once(({ nodes }: Code) => {
  const lists = new Map<string, SyntaxNode[]>();
  for (const node of nodes) append(lists, node.type, node);
  return lists;
});

/** A large script has a million nodes, and most searches are for one kind. */
export function nodesOfType<Type extends SyntaxNode["type"]>(
  code: Code,
  type: Type,
): Extract<SyntaxNode, { type: Type }>[] {
  return (byType(code).get(type) ?? []) as Extract<SyntaxNode, { type: Type }>[];
}

/** Quotes span lines and here-documents hold anything, so only plain comments are taken. */
function withoutShellComments(source: string): string {
  return source.replace(/(?<!\S)#.*/g, (comment, offset: number) => {
    const startsLine = /(?:^|\n)[ \t]*$/.test(source.slice(Math.max(0, offset - 40), offset));
    return startsLine || /^# [^"']*$/.test(comment) ? " ".repeat(comment.length) : comment;
  });
}

/** A command's words from the program that really runs: past `exec`, `env`, `npx` and the like. */
export function unwrapped(words: string[]): string[] {
  let inner = words;
  for (let count = 0; count < MAX_WRAPPERS; count += 1) {
    const wrapped = unwrap(programName(inner[0] ?? ""), inner.slice(1));
    if (!wrapped) break;
    inner = wrapped.argv;
  }
  return inner;
}

function embeddedIn(
  { words, document }: ShellCommand,
  offset: number,
  outer: Origin,
  depth: number,
): Code | undefined {
  if (words.length < 2 && !document) return undefined;
  const [program = "", ...args] = unwrapped(words);
  const runner = programName(program);
  const { language, code, file } = interpreted(runner, args) ?? {};
  const found = code === undefined ? file === "-" && document : { text: code, offset };
  if (!language || !found) return undefined;
  const placeOf = (inner: number): Place => outer.placeOf(found.offset + inner);
  return readCode(found.text, { ...outer, language, runner, file: undefined, placeOf }, depth + 1);
}

/** The program that a script's first line names, looking through `env`. */
export function shebangOf(text: string): { path: string; program: string } | undefined {
  const [path, ...args] = /^#! *(.{0,500})/.exec(text)?.[1]?.trim().split(/\s+/) ?? [];
  if (!path) return undefined;
  const viaEnv = programName(path) === "env" && args.find((word) => !/^-|=/.test(word));
  return { path, program: viaEnv || path };
}

const BY_EXTENSION: [RegExp, Language][] = [
  [/\.py$/, "python"],
  [/\.[cm]?[jt]s$/, "javascript"],
  [/\.rb$/, "ruby"],
  [/\.ps1$/i, "powershell"],
];

const MAX_OPEN = 12;

/** The parser scans to the end of the file for each `$(` that is never closed. */
function nestsTooDeep(text: string): boolean {
  let open = 0;
  for (const [mark] of text.matchAll(/[$<>]\(|\)/g)) {
    open = mark === ")" ? Math.max(0, open - 1) : open + 1;
    if (open > MAX_OPEN) return true;
  }
  return false;
}

/** A file as this program reads it. Nothing if it is not text in a language that hookkit knows. */
export function fileCode(file: string, text: string, runner: string): Code | undefined {
  const byExtension = BY_EXTENSION.find(([ending]) => ending.test(file))?.[1];
  const language = byExtension ?? interpreted(runner, [])?.language;
  if (!language || text.includes("\0")) return undefined;
  if (language === "shell" && nestsTooDeep(text)) return undefined;
  // A carriage return is another rule's to report.
  const source = text.replace(/^\uFEFF/, " ").replaceAll("\r\n", " \n");
  const placeOf = (offset: number): Place => ({ file, text, offset });
  return readCode(source, { language, runner, file, isInline: false, placeOf });
}

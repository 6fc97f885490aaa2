import { attempt } from "../../../src/base/index.ts";

const CLASSES: Record<string, string> = { space: "\\s", blank: " \\t", digit: "\\d", upper: "A-Z" };
const OPERATOR = /[(){}|+?]/;

/** A pattern of grep or sed, if it can be read. In the basic syntax `\(` is special and `(` is not. */
export function toRegExp(pattern: string, isBasic: boolean, flags = ""): RegExp | undefined {
  const translate = (piece: string): string =>
    isBasic && OPERATOR.test(piece) ? (piece[1] ?? `\\${piece}`) : piece.replace(/\\[<>]/, "\\b");
  const source = pattern
    .replace(/\\.|[(){}|+?]/g, translate)
    .replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? "A-Za-z\\d")
    .replace(/^\(\?i\)|\\K/g, "");
  return attempt(() => new RegExp(source, pattern.startsWith("(?i)") ? "gi" : flags));
}

/** What a program that prints text would make of it. */
export interface Filter {
  /** The words that may name its files. It is taken to read its input too. */
  paths: string[];
  /** Which lines it prints. All of them, if this is left out. */
  selects?: ((line: string) => boolean) | undefined;
  /** Where it selects a line, it prints others around it too. */
  showsContext?: boolean;
  /** What it prints for a line. The line itself, if this is left out. */
  edit?: ((line: string) => string) | undefined;
  /** The filter searches the folders among its paths too. */
  reach?: Reach | undefined;
  /** What it puts before each line of a file, or of its input. */
  labels?: (path: string | undefined) => string;
  /** The variables of its environment that it prints too. */
  variables?: string[];
}

/** Which files of a folder a search opens. */
export interface Reach {
  /** As ripgrep takes them: `!` leaves out. */
  globs: string[];
  hidden: boolean;
  ignored: boolean;
  trackedOnly?: boolean;
  followsLinks?: boolean;
  maxDepth?: number;
}

/** Gives nothing if the program would print none of the text. */
export type ReadFilter = (words: string[], name: string, isPiped: boolean) => Filter | undefined;

/** For an edit that is not followed: all of the line may show, in some form. */
export const UNFOLLOWED = (line: string): string => line;

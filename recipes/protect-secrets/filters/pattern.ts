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

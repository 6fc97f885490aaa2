import { parse, TomlError } from "smol-toml";
import { isObject } from "../../base/json.ts";
import type { Node, SyntaxProblem } from "./tree.ts";

/** Reads TOML into a tree. The parser keeps no positions, so each key is looked for in the text. */
export function parseToml(text: string): { root?: Node; error?: SyntaxProblem } {
  // Comments are blanked, so that a key is not found in one.
  const code = text.replace(/^[ \t]*#.*/gm, (comment) => " ".repeat(comment.length));
  const find = (key: string, from: number, asHeader: boolean): number | undefined => {
    const name = key.replace(/[^\w]/g, "\\$&");
    const pattern = new RegExp(
      asHeader
        ? `(?<=\\[\\[[^\\n]{0,200})\\b${name}["']?\\s*\\]\\]`
        : `(?<![\\w-])${name}(?=["']?\\s*[=.\\]])`,
      "g",
    );
    pattern.lastIndex = from;
    return pattern.exec(code)?.index;
  };

  const toNode = (value: unknown, start: number, key?: string): Node => {
    const place = {
      value,
      offset: start,
      end: start,
      start,
      ...(key === undefined ? {} : { key }),
    };
    if (Array.isArray(value)) {
      let at = start;
      const children = value.map((item, index) => {
        if (isObject(item) && key) at = find(key, at + Math.sign(index), true) ?? at;
        return toNode(item, at);
      });
      return { ...place, kind: "array", children };
    }
    if (!isObject(value) || value instanceof Date) {
      return { ...place, kind: "scalar", children: [] };
    }
    const children = Object.entries(value).map(([name, child]) =>
      toNode(child, find(name, start + Math.sign(start), false) ?? start, name),
    );
    return { ...place, kind: "object", children };
  };

  try {
    return { root: toNode(parse(text.replace(/^\uFEFF/, "")), 0) };
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const before = text.split("\n", error.line - 1).join("\n");
    const message = error.message.split("\n")[0]?.replace(/^Invalid TOML document: /, "") ?? "";
    return { error: { offset: before.length + error.column - (error.line > 1 ? 0 : 1), message } };
  }
}

import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument } from "yaml";
import { containerValue, type Node, type SyntaxProblem } from "./tree.ts";

const MAX_ALIASES = 100;

/** Reads the YAML at the top of a Markdown file into a tree. */
export function parseFrontmatter(yaml: string): { root?: Node; error?: SyntaxProblem } {
  let document = parseDocument(yaml, { uniqueKeys: false });
  // The agent forgives a stray colon in a description, so only the hooks must be valid.
  if (document.errors.length > 0) document = parseDocument(hooksAlone(yaml), { uniqueKeys: false });
  const [error] = document.errors;
  if (error) {
    const message = error.message.replace(/ at line \d+.*/s, "");
    return { error: { offset: error.pos[0], message } };
  }

  let aliases = 0;
  const toNode = (source: unknown, fallback: number): Node => {
    const [offset = fallback, end = fallback] = (isNode(source) && source.range) || [];
    const place = { offset, end, start: offset };
    const node = isAlias(source) && aliases++ < MAX_ALIASES ? source.resolve(document) : source;
    if (!isMap(node) && !isSeq(node)) {
      return { ...place, kind: "scalar", value: isScalar(node) ? node.value : null, children: [] };
    }
    const kind = isMap(node) ? "object" : "array";
    const children = isMap(node)
      ? node.items.map((pair) => {
          const key = toNode(pair.key, offset);
          return { ...toNode(pair.value, key.end), key: String(key.value), start: key.start };
        })
      : node.items.map((item) => toNode(item, offset));
    return { ...place, kind, value: containerValue(kind, children), children };
  };
  return { root: toNode(document.contents, 0) };
}

/** Blanks every other key, which keeps the offsets. */
function hooksAlone(yaml: string): string {
  let inHooks = false;
  return yaml.replace(/^.+/gm, (line) => {
    if (/^[^\s#]/.test(line)) inHooks = /^["']?hooks["']?\s*:/.test(line);
    return inHooks ? line : " ".repeat(line.length);
  });
}

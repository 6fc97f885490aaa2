import type { SyntaxNode } from "unbash";
import { wordsOf } from "../../shell/index.ts";
import type { Rule } from "../rule.ts";

const BY_TYPE: Partial<Record<SyntaxNode["type"], string>> = {
  TestCommand: "[[ ]]",
  ArithmeticCommand: "(( ))",
  ArithmeticFor: "for (( ))",
  HereString: "<<<",
  ProcessSubstitution: "<( )",
  ArrayValue: "An array",
  AnsiCQuoted: "$'…'",
  BraceExpansion: "{a,b}",
  Select: "select",
};
const BUILTINS = [
  "source",
  "declare",
  "typeset",
  "shopt",
  "mapfile",
  "readarray",
  "pushd",
  "popd",
  "let",
  "disown",
];

function bashismIn(node: SyntaxNode, text: string): string | undefined {
  if (node.type === "Redirect") return node.operator.startsWith("&") ? node.operator : undefined;
  if (node.type === "Pipeline") return node.operators.find((operator) => operator === "|&");
  if (node.type === "Function") {
    return text.startsWith("function", node.pos) ? "function" : undefined;
  }
  if (node.type === "ParameterExpansion") {
    const isPosix =
      !node.index &&
      node.prefix !== "!" &&
      /^(?:Default|Remove)$/.test(node.operation?.type ?? "Default");
    return isPosix ? undefined : node.text;
  }
  const [name = "", ...args] = wordsOf(node);
  if (BUILTINS.includes(name)) return name;
  if ((name === "[" || name === "test") && args.includes("==")) return "== in [ ]";
  if (name === "set" && args.includes("pipefail")) return "pipefail";
  return BY_TYPE[node.type];
}

export const bashism: Rule = {
  name: "bashism",
  summary: "Bash syntax runs under /bin/sh",
  check: ({ commands }) =>
    commands
      .flatMap(({ code }) => code)
      .filter(({ runner }) => runner === "sh" || runner === "dash")
      .flatMap(({ nodes, text, isInline, placeOf }) => {
        const node = nodes.find((candidate) => bashismIn(candidate, text));
        if (!node) return [];
        return {
          severity: "warning",
          at: placeOf(node.pos),
          message: `${bashismIn(node, text)} is bash, and this runs under /bin/sh, which is dash on Debian and Ubuntu`,
          fix: isInline
            ? "Use POSIX syntax, or move it into a bash script."
            : "Use POSIX syntax, or run the script with bash.",
        };
      }),
};

import type { SyntaxNode } from "unbash";
import { wordsOf } from "../../shell/index.ts";
import { finder, mention } from "../code/search.ts";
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

const namesBash = mention(/\bBASH_VERSION\b/);

const firstBashism = finder(({ runner, nodes, text, isInline }) => {
  const underSh = runner === "sh" || runner === "dash";
  const node = underSh ? nodes.find((candidate) => bashismIn(candidate, text)) : undefined;
  return node ? [{ offset: node.pos, syntax: bashismIn(node, text), isInline }] : [];
});

export const bashism: Rule = {
  name: "bashism",
  summary: "Bash syntax runs under /bin/sh",
  check: ({ hooks }) =>
    [...new Set(hooks.flatMap(({ scripts }) => scripts))]
      // One that starts itself again under bash is bash from there on.
      .filter((script) => !namesBash(script))
      .flatMap((script) => firstBashism(script).slice(0, 1))
      .map(({ at, syntax, isInline }) => ({
        severity: "warning",
        at,
        message: `${syntax} is bash, and this runs under /bin/sh, which is dash on Debian and Ubuntu`,
        fix: isInline
          ? "Use POSIX syntax, or move it into a bash script."
          : "Use POSIX syntax, or run the script with bash.",
      })),
};

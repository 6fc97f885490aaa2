import { parse, type SyntaxNode } from "unbash";
import { programName } from "../../base/paths.ts";
import { codeEffects, interpreted, nodesOf, unwrap, wordsOf } from "../../shell/index.ts";
import type { Code } from "../code.ts";
import type { Rule } from "../rule.ts";

function unwrapped(words: string[]): string[] {
  const inner = unwrap(programName(words[0] ?? ""), words.slice(1));
  return inner ? unwrapped(inner.argv) : words;
}

function downloads(node: SyntaxNode): boolean {
  return ["curl", "wget"].includes(programName(unwrapped(wordsOf(node))[0] ?? ""));
}

/** `curl … | sh`, `sh <(curl …)`, `sh -c "$(curl …)"` and `eval "$(curl …)"`. */
function runsDownload(node: SyntaxNode): boolean {
  const codeOf = (command: SyntaxNode): string | undefined => {
    const [name = "", ...args] = unwrapped(wordsOf(command));
    const program = interpreted(programName(name), args);
    return /^(?:eval|source|\.)$/.test(name) ? args[0] : (program?.code ?? program?.file);
  };
  if (node.type !== "Pipeline") return /^(?:[$<]\(|`)\s*(?:curl|wget)\b/.test(codeOf(node) ?? "");
  const first = node.commands.findIndex(downloads);
  return first >= 0 && node.commands.slice(first + 1).some((command) => codeOf(command) === "-");
}

function offsetIn({ language, nodes, text }: Code): number | undefined {
  if (language === "shell") return nodes.find(runsDownload)?.pos;
  if (!/curl|wget/.test(text)) return undefined;
  const started = codeEffects(text, language).commands.map(({ command }) =>
    typeof command === "string" ? command : (command.at(-1) ?? ""),
  );
  return started.some((line) => nodesOf(parse(line)).some(runsDownload))
    ? text.search(/curl|wget/)
    : undefined;
}

export const downloadToShell: Rule = {
  name: "download-to-shell",
  summary: "A hook runs code that it has just downloaded",
  check: ({ commands }) =>
    commands
      .flatMap(({ code }) => code)
      .flatMap((code) => {
        const offset = offsetIn(code);
        if (offset === undefined) return [];
        return {
          severity: "warning",
          at: code.placeOf(offset),
          message: "This runs whatever the server sends, as you, each time the hook fires",
          fix: "Commit the script, or check its hash before running it.",
        };
      }),
};

import { parse, type SyntaxNode } from "unbash";
import { programName } from "../../base/paths.ts";
import { interpreted, nodesOf, wordsOf } from "../../shell/index.ts";
import { type Code, unwrapped } from "../code/code.ts";
import { finder } from "../code/search.ts";
import type { Rule } from "../rule.ts";

const STARTS_SHELL = /^(?:system|popen|exec(?:Sync)?|run|call|check_call|check_output|Popen)$/;

function downloads(node: SyntaxNode): boolean {
  return ["curl", "wget"].includes(programName(unwrapped(wordsOf(node))[0] ?? ""));
}

/** The code that a command runs, its file, or `-` for its input. */
function codeOf(command: SyntaxNode): string | undefined {
  const [name = "", ...args] = unwrapped(wordsOf(command));
  const program = interpreted(programName(name), args);
  return /^(?:eval|source|\.)$/.test(name) ? args[0] : (program?.code ?? program?.file);
}

/** `curl … | sh`, `sh <(curl …)`, `sh -c "$(curl …)"` and `eval "$(curl …)"`. */
function runsDownload(node: SyntaxNode): boolean {
  if (node.type === "Command") return /^(?:[$<]\(|`)\s*(?:curl|wget)\b/.test(codeOf(node) ?? "");
  if (node.type !== "Pipeline") return false;
  const first = node.commands.findIndex(downloads);
  return first >= 0 && node.commands.slice(first + 1).some((command) => codeOf(command) === "-");
}

const firstDownload = finder(({ text, nodes, outline }: Code): { offset: number }[] => {
  if (!/curl|wget/.test(text)) return [];
  const node = nodes.find(runsDownload);
  const step = outline.steps.find(
    (one) =>
      one.kind === "call" &&
      !one.command &&
      STARTS_SHELL.test(one.name) &&
      /curl|wget/.test(one.text) &&
      nodesOf(parse(one.text.slice(one.text.search(/curl|wget/)))).some(runsDownload),
  );
  return node ? [{ offset: node.pos }] : step ? [step] : [];
});

export const downloadToShell: Rule = {
  name: "download-to-shell",
  summary: "A hook runs code that it has just downloaded",
  check: ({ hooks }) =>
    [...new Set(hooks.flatMap(({ scripts }) => scripts))]
      .flatMap((script) => firstDownload(script).slice(0, 1))
      .map(({ at }) => ({
        severity: "warning",
        at,
        message: "This runs whatever the server sends, as you",
        fix: "Commit the script, or check its hash before running it.",
      })),
};

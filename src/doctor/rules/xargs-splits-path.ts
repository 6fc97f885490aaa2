import type { SyntaxNode } from "unbash";
import { programName } from "../../base/paths.ts";
import { has, parseArgs, wordsOf } from "../../shell/index.ts";
import { finder } from "../code/search.ts";
import { variableOf } from "../code/shell-words.ts";
import { firstIn, isGuard } from "../hook.ts";
import type { Rule } from "../rule.ts";

const NAMES_PATH = /(?:file|notebook)_?path/i;

function splitsAtSpaces(node: SyntaxNode): boolean {
  const [name, ...words] = wordsOf(node);
  if (programName(name ?? "") !== "xargs") return false;
  const args = parseArgs(words, { valued: "-I -d -n -L -P -s", joined: "-i", ordered: true });
  // With no command it only trims the text.
  return args.operands.length > 0 && !has(args, "-0 --null -d --delimiter -I -i --replace");
}

const splitPaths = finder(({ nodes, text }) => {
  if (!text.includes("xargs")) return [];
  const holders = new Set(
    nodes.flatMap((node) =>
      node.type === "Assignment" && NAMES_PATH.test(node.text) ? node.name : [],
    ),
  );
  const givesPath = (command: SyntaxNode): boolean =>
    wordsOf(command).some((word) => NAMES_PATH.test(word) || holders.has(variableOf(word) ?? ""));
  return nodes.flatMap((node) => {
    if (node.type !== "Pipeline") return [];
    const source = node.commands.findIndex(givesPath);
    const xargs = source < 0 ? undefined : node.commands.slice(source + 1).find(splitsAtSpaces);
    return xargs ? { offset: xargs.pos } : [];
  });
});

export const xargsSplitsPath: Rule = {
  name: "xargs-splits-path",
  summary: "xargs splits a file's path at a space",
  check: ({ workspace, hooks }) =>
    hooks.flatMap((hook) => {
      const found = firstIn(hook, (script) => splitPaths(script)[0]);
      if (!found) return [];
      const hasSpace = /\s/.test(workspace.project);
      return {
        severity: hasSpace || isGuard(hook) ? "warning" : "info",
        at: found.at,
        message: `xargs splits the file's path at ${hasSpace ? "the space in this project's path" : "any space"}`,
        fix: 'Put the path in a variable, and pass it as "$file".',
      };
    }),
};

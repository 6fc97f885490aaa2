import { parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { programName } from "../../base/paths.ts";
import { atField, editRepair, type Finding, type Repair } from "../../checks/finding.ts";
import { member } from "../../documents/tree.ts";
import type { Workspace } from "../../settings/workspace.ts";
import { interpreted, nodesOf, wordsOf } from "../../shell/index.ts";
import type { HookCommand } from "../commands.ts";
import { editInString } from "../json-string.ts";
import type { Rule } from "../rule.ts";

const VARIABLE = /^\$\{?(CLAUDE_PROJECT_DIR|CLAUDE_PLUGIN_ROOT)\b/;
const ONLY_PRINTS = ["echo", "printf", "eval"];

function requote({ handler }: HookCommand, part: WordPart, inner: string): Repair | undefined {
  const node = member(handler.node, "command");
  const edit = node && editInString(handler.source, node, [part.pos, part.end], `"${inner}"`);
  return editRepair(handler.source, edit);
}

/** The words that a shell splits: not assignments, not `[[ ]]`, and not what is only printed. */
function splitWords(nodes: SyntaxNode[]): { word: Word; isProgram: boolean }[] {
  return nodes.flatMap((node) => {
    if (node.type === "Redirect" && node.target) return [{ word: node.target, isProgram: false }];
    if (node.type !== "Command" || !node.name || ONLY_PRINTS.includes(node.name.value)) return [];
    const words = [node.name, ...node.args.filter((arg) => arg.type === "Word")];
    const { code, file } =
      interpreted(
        node.name.value,
        words.slice(1).map(({ value }) => value),
      ) ?? {};
    return words
      .filter(({ value }) => value !== code)
      .map((word) => ({ word, isProgram: word === node.name || word.value === file }));
  });
}

function check(workspace: Workspace, command: HookCommand): Finding[] {
  const at = atField(command.handler, "command");
  // The script of `sh -c '…'` is split in its turn. Its offsets are not the command's.
  const inner = command.nodes.flatMap((node) => {
    const [name = "", ...args] = wordsOf(node);
    const { code, language } = interpreted(programName(name), args) ?? {};
    if (!code || language !== "shell") return [];
    // In `sh -c "cat '$X'"` the outer shell has filled the variable in, and the quotes are right.
    return splitWords(nodesOf(parse(code))).filter(({ word }) => !word.text.includes("'"));
  });
  const words = splitWords(command.nodes);
  const repair = (word: Word, part: WordPart, text: string): Repair | undefined =>
    words.some((own) => own.word === word) ? requote(command, part, text) : undefined;
  return [...words, ...inner].flatMap(({ word, isProgram }) =>
    (word.parts ?? []).flatMap((part): Finding[] => {
      if (part.type === "SingleQuoted" && VARIABLE.test(part.value)) {
        return [
          {
            severity: "error",
            at,
            message: `Single quotes keep $${VARIABLE.exec(part.value)?.[1]} from expanding`,
            fix: "Use double quotes.",
            repair: /^.[^"`\\$]*$/.test(part.value) ? repair(word, part, part.value) : undefined,
          },
        ];
      }
      const [, name] = (part.type.endsWith("Expansion") && VARIABLE.exec(part.text)) || [];
      if (!name) return [];
      const folder =
        name === "CLAUDE_PROJECT_DIR" ? workspace.project : command.handler.source.pluginRoot;
      if (!folder) return [];
      const breaksHere = isProgram && /\s/.test(folder);
      return [
        {
          severity: breaksHere ? "error" : "warning",
          at,
          message: `${part.text} is not quoted, so the command breaks ${breaksHere ? "at the space in this path" : "in a path with a space"}`,
          fix: `Write "${part.text}".`,
          repair: command.text.startsWith(part.text, part.pos)
            ? repair(word, part, part.text)
            : undefined,
        },
      ];
    }),
  );
}

export const variableQuoting: Rule = {
  name: "variable-quoting",
  summary: "The project's variable is unquoted, or in single quotes",
  check: ({ workspace, commands }) =>
    commands
      .filter(({ handler }) => handler.source.agent.projectVariable)
      .flatMap((command) => check(workspace, command)),
};

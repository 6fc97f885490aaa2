import { parse, type SyntaxNode, type Word, type WordPart } from "unbash";
import { programName } from "../../base/paths.ts";
import { member } from "../../settings/documents/tree.ts";
import { interpreted, nodesOf, wordsOf } from "../../shell/index.ts";
import { editInString, editRepair, type Finding, type Repair } from "../finding.ts";
import { type Hook, isGuard } from "../hook.ts";
import type { Rule } from "../rule.ts";

const ONLY_PRINTS = ["echo", "printf", "eval"];

interface SplitWord {
  word: Word;
  /** Without it the command has nothing to run. */
  isVital: boolean;
  /** The variable is in the script of `sh -c '…'`, whose offsets are not the command's. */
  isInner?: boolean;
}

/** The words that a shell splits: not assignments, not `[[ ]]`, and not what is only printed. */
function splitWords(nodes: SyntaxNode[]): SplitWord[] {
  return nodes.flatMap((node) => {
    if (node.type === "Redirect" && node.target) return [{ word: node.target, isVital: false }];
    if (node.type !== "Command" || !node.name || ONLY_PRINTS.includes(node.name.value)) return [];
    const words = [node.name, ...node.args.filter((arg) => arg.type === "Word")];
    const { code, file } = interpreted(node.name.value, wordsOf(node).slice(1)) ?? {};
    return words
      .filter(({ value }) => value !== code)
      .map((word) => ({ word, isVital: word === node.name || word.value === file }));
  });
}

function innerWords(node: SyntaxNode): SplitWord[] {
  const [name = "", ...args] = wordsOf(node);
  const { code, language } = interpreted(programName(name), args) ?? {};
  if (!code || language !== "shell") return [];
  // In `sh -c "cat '$X'"` the outer shell has filled the variable in, and the quotes are right.
  return splitWords(nodesOf(parse(code)))
    .filter(({ word }) => !word.text.includes("'"))
    .map((split) => ({ ...split, isInner: true }));
}

/** The folder variable that some text starts with. */
function variableAt(text: string, { handler }: Hook): string | undefined {
  const name = /^\$\{?(\w+)/.exec(text)?.[1] ?? "";
  return handler.source.agent.variables.includes(name) ? name : undefined;
}

function requote({ handler }: Hook, part: WordPart, inner: string): Repair | undefined {
  const node = member(handler.node, handler.commandKey);
  const edit = node && editInString(handler.source, node, [part.pos, part.end], `"${inner}"`);
  return editRepair(handler.source, edit);
}

function singleQuoted(hook: Hook, { isInner }: SplitWord, part: WordPart): Finding | undefined {
  const name = part.type === "SingleQuoted" && variableAt(part.value, hook);
  if (!name) return undefined;
  const isSimple = !isInner && /^.[^"`\\$]*$/.test(part.value);
  return {
    severity: "error",
    at: hook.at,
    message: `Single quotes keep $${name} from expanding`,
    fix: "Use double quotes.",
    repair: isSimple ? requote(hook, part, part.value) : undefined,
  };
}

function unquoted(hook: Hook, split: SplitWord, part: WordPart): Finding | undefined {
  const name = part.type.endsWith("Expansion") && variableAt(part.text, hook);
  const folder = name && hook.invocation.variables[name];
  if (!folder) return undefined;
  const hasSpace = /\s/.test(folder);
  const isScript = split.isVital || hook.files.some(({ path }) => path.startsWith(folder));
  const who = isGuard(hook) ? "the guard" : "the command";
  const isInPlace = !split.isInner && hook.text.startsWith(part.text, part.pos);
  return {
    severity: hasSpace && isScript ? "error" : hasSpace || isGuard(hook) ? "warning" : "info",
    at: hook.at,
    message: `${part.text} is not quoted, so ${who} breaks ${hasSpace ? "at the space in this path" : "in a path with a space"}`,
    fix: `Write "${part.text}".`,
    repair: isInPlace ? requote(hook, part, part.text) : undefined,
  };
}

/** For an agent that leaves its variables for the shell to expand. */
export const variableQuoting: Rule = {
  name: "variable-quoting",
  summary: "The project's variable is unquoted, or in single quotes",
  check: ({ hooks }) =>
    hooks.flatMap((hook) =>
      [...splitWords(hook.nodes), ...hook.nodes.flatMap(innerWords)].flatMap((split) =>
        (split.word.parts ?? []).flatMap(
          (part) => singleQuoted(hook, split, part) ?? unquoted(hook, split, part) ?? [],
        ),
      ),
    ),
};

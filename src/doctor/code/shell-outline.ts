import {
  type AndOr,
  type CompoundList,
  forEachChild,
  type Pipeline,
  type SyntaxNode,
} from "unbash";
import { wordsOf } from "../../shell/index.ts";
import { MAX_TEXT, noteNumber, type Outline, TOP } from "./outline.ts";
import { argumentText, noteCommand, PRINTS, redirected, type ShellContext } from "./shell-steps.ts";
import { variableOf } from "./shell-words.ts";

/** The parser reads a `$(…)` again for each one around it, so deep ones are left unread. */
const MAX_SUBSTITUTIONS = 4;

/** Every node of a tree, parents first, down to that depth. */
export function shallowNodes(root: SyntaxNode): SyntaxNode[] {
  const nodes: SyntaxNode[] = [];
  let depth = 0;
  const collect = (node: SyntaxNode): void => {
    nodes.push(node);
    const nests = node.type === "CommandExpansion" || node.type === "ProcessSubstitution";
    if (nests && depth === MAX_SUBSTITUTIONS) return;
    depth += Number(nests);
    forEachChild(node, collect);
    depth -= Number(nests);
  };
  collect(root);
  return nodes;
}

export function shellOutline(root: SyntaxNode, source: string): Outline {
  const outline: Outline = { steps: [], functions: [], numbers: new Map() };
  visit(root, {
    outline,
    source,
    branch: TOP,
    stdout: "stdout",
    stderr: "stderr",
    input: "stdin",
    isTested: false,
    depth: 0,
    diverted: { stdout: "stdout" },
    texts: new Map(),
  });
  return outline;
}

function visit(node: SyntaxNode, context: ShellContext): void {
  switch (node.type) {
    case "Command":
      visitChildren(node, context);
      noteCommand(node, context);
      break;
    case "Redirected":
      visit(node.command, redirected(node.redirects, context));
      break;
    case "CommandExpansion":
    case "ProcessSubstitution":
      if (context.depth === MAX_SUBSTITUTIONS) break;
      visitChildren(node, {
        ...context,
        stdout: "elsewhere",
        isTested: true,
        depth: context.depth + 1,
      });
      break;
    case "Pipeline":
      visitPipeline(node, context);
      break;
    case "AndOr":
      visitAndOr(node, context);
      break;
    case "If":
      for (const { clause, then } of [node, ...node.elif]) visitGuarded(clause, then, context);
      if (node.else) visit(node.else, under(node.else.pos, "else", context));
      break;
    case "While":
      visitGuarded(node.clause, node.body, context);
      break;
    case "CaseItem":
      visit(
        node.body,
        under(node.pos, `case ${textOf(node.pos, node.body.pos, context)}`, context),
      );
      break;
    case "Function": {
      const { name, pos: start, end } = node;
      if (!context.branch.owner) context.outline.functions.push({ name: name.value, start, end });
      visit(node.body, { ...context, branch: { ...TOP, start, owner: name.value } });
      break;
    }
    case "Assignment":
      visitChildren(node, context);
      if (node.value.type !== "Word") break;
      noteNumber(context.outline, node.name, node.value.value);
      if (!node.append) context.texts.set(node.name, argumentText(node.value, context));
      break;
    default:
      visitChildren(node, context);
  }
}

function visitChildren(node: SyntaxNode, context: ShellContext): void {
  forEachChild(node, (child) => visit(child, context));
}

function textOf(from: number, to: number, { source }: ShellContext): string {
  return source.slice(from, Math.min(to, from + MAX_TEXT));
}

function under(start: number, condition: string, context: ShellContext): ShellContext {
  return { ...context, branch: { ...context.branch, start, condition } };
}

function visitGuarded(clause: CompoundList, body: CompoundList, context: ShellContext): void {
  visit(clause, { ...context, isTested: true });
  visit(body, under(clause.pos, `if ${textOf(clause.pos, clause.end, context)}`, context));
}

function visitAndOr({ commands, pos }: AndOr, context: ShellContext): void {
  let inner = context;
  commands.forEach((command, index) => {
    visit(command, index < commands.length - 1 ? { ...inner, isTested: true } : inner);
    // `echo No && exit 2` is no condition.
    if (!PRINTS.includes(wordsOf(command)[0] ?? "")) {
      inner = under(pos, textOf(command.pos, command.end, context), context);
    }
  });
}

function visitPipeline({ commands }: Pipeline, context: ShellContext): void {
  let { input } = context;
  commands.forEach((command, index) => {
    const piped = index < commands.length - 1;
    visit(command, { ...context, input, ...(piped && { stdout: "elsewhere", isTested: true }) });
    const [name = "", ...args] = wordsOf(command);
    const variable = PRINTS.includes(name) ? variableOf(args.at(-1) ?? "") : undefined;
    if (variable) input = { variable };
    else if (name !== "cat" || args.some((arg) => arg !== "-")) input = "other";
  });
}

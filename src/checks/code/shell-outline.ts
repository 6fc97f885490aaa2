import {
  type AndOr,
  type Command,
  type CompoundList,
  forEachChild,
  type Pipeline,
  type Redirection,
  type SyntaxNode,
} from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import { wordsOf } from "../../shell/index.ts";
import {
  type Branch,
  MAX_TEXT,
  noteNumber,
  type Outline,
  type ShellCommand,
  type Stream,
  TOP,
} from "./outline.ts";
import { literalOf, variableOf } from "./shell-words.ts";

/** What surrounds the node in hand. */
interface Context {
  outline: Outline;
  source: string;
  branch: Branch;
  stdout: Stream;
  stderr: Stream;
  input: ShellCommand["input"];
  isTested: boolean;
  /** How many substitutions it is inside. */
  depth: number;
  /** Where `exec >&2` or its like has sent the rest of the script's output. */
  diverted: { stdout: Stream };
}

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
  });
  return outline;
}

function visit(node: SyntaxNode, context: Context): void {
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
      if (node.value.type === "Word") noteNumber(context.outline, node.name, node.value.value);
      visitChildren(node, context);
      break;
    default:
      visitChildren(node, context);
  }
}

function visitChildren(node: SyntaxNode, context: Context): void {
  forEachChild(node, (child) => visit(child, context));
}

function textOf(from: number, to: number, { source }: Context): string {
  return source.slice(from, Math.min(to, from + MAX_TEXT));
}

function under(start: number, condition: string, context: Context): Context {
  return { ...context, branch: { ...context.branch, start, condition } };
}

function visitGuarded(clause: CompoundList, body: CompoundList, context: Context): void {
  visit(clause, { ...context, isTested: true });
  visit(body, under(clause.pos, `if ${textOf(clause.pos, clause.end, context)}`, context));
}

function visitAndOr({ commands, pos }: AndOr, context: Context): void {
  let inner = context;
  commands.forEach((command, index) => {
    visit(command, index < commands.length - 1 ? { ...inner, isTested: true } : inner);
    // `echo No && exit 2` is no condition.
    if (!PRINTS.includes(wordsOf(command)[0] ?? "")) {
      inner = under(pos, textOf(command.pos, command.end, context), context);
    }
  });
}

function visitPipeline({ commands }: Pipeline, context: Context): void {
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

function redirected(redirections: readonly Redirection[], context: Context): Context {
  if (redirections.length === 0) return context;
  const inner = { ...context };
  for (const redirection of redirections) {
    const target = redirection.type === "HereDoc" ? "" : (redirection.target?.value ?? "");
    const { operator, descriptor } = redirection;
    if (operator.startsWith("<")) {
      const variable = operator === "<<<" ? variableOf(target) : undefined;
      inner.input = variable ? { variable } : target === "/dev/stdin" ? inner.input : "other";
      continue;
    }
    const copies = (number: string, device: string): boolean =>
      target === device || (operator === ">&" && target === number);
    const stream = copies("2", "/dev/stderr")
      ? inner.stderr
      : copies("1", "/dev/stdout")
        ? inner.stdout
        : "elsewhere";
    const from = descriptor?.type === "FileDescriptor" ? descriptor.value : 1;
    if (from === 1) inner.stdout = stream;
    if (from === 2 || operator.startsWith("&")) inner.stderr = stream;
  }
  return inner;
}

const PRINTS = ["echo", "printf"];

/** What `echo` or `printf` would print, as far as it is written out. */
function printedText(name: string, args: string[]): string {
  const [format = "", ...values] = args.slice(/^-(?:[neE]{1,3}|-)$/.test(args[0] ?? "") ? 1 : 0);
  if (name !== "printf") return [format, ...values].join(" ");
  return format.replace(/%[-\d.]{0,8}[sbdq]/g, () => values.shift() ?? "") + values.join(" ");
}

function noteCommand(node: Command, outer: Context): void {
  const words = wordsOf(node);
  const [name, status = ""] = words;
  if (name === undefined) return;
  const { outline, branch, stdout, input, isTested, diverted } = redirected(node.redirects, outer);
  if (name === "exec" && words.length === 1) diverted.stdout = stdout;
  const stream = stdout === "stdout" ? diverted.stdout : stdout;
  const body = node.redirects.find((redirection) => redirection.type === "HereDoc")?.body;
  const args = node.args
    .slice(0, 12)
    .map((arg) => (arg.type === "Word" ? literalOf(arg).slice(0, MAX_TEXT) : UNKNOWN));
  const offset = node.pos;

  if (name === "exit" || name === "return") {
    const values = status ? [variableOf(status) ?? status] : [];
    // `$1` is a name here, and not the number.
    const named = /^\$\{?\d/.test(status) ? ["$"] : values;
    outline.steps.push({ kind: name, offset, branch, text: "", values: named });
  } else if ((PRINTS.includes(name) && status !== "-v") || (name === "cat" && body)) {
    const text = name === "cat" && body ? literalOf(body) : printedText(name, args);
    outline.steps.push({ kind: "print", offset, branch, text: text.slice(0, MAX_TEXT), stream });
  } else {
    const document = body && { text: body.text, offset: body.pos };
    const command = { words, input, isTested, document };
    const text = args.join(" ").slice(0, MAX_TEXT);
    outline.steps.push({ kind: "call", offset, branch, text, name, stream, command });
  }
}

import type { Command, Redirection, Word } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import { wordsOf } from "../../shell/index.ts";
import {
  type Branch,
  MAX_TEXT,
  type Outline,
  type OutputStream,
  type ShellCommand,
} from "./outline.ts";
import { literalOf, variableOf } from "./shell-words.ts";

// From one simple command and its redirections to a step.

/** What surrounds the node in hand. */
export interface ShellContext {
  outline: Outline;
  source: string;
  branch: Branch;
  stdout: OutputStream;
  stderr: OutputStream;
  input: ShellCommand["input"];
  isTested: boolean;
  /** How many substitutions it is inside. */
  depth: number;
  /** Where `exec >&2` or its like has sent the rest of the script's output. */
  diverted: { stdout: OutputStream };
  /** The text that each variable was last given. */
  texts: Map<string, string>;
}

export function redirected(
  redirections: readonly Redirection[],
  context: ShellContext,
): ShellContext {
  if (redirections.length === 0) return context;
  const inner = { ...context };
  for (const redirection of redirections) {
    const { operator, descriptor } = redirection;
    const target = targetOf(redirection);
    if (operator.startsWith("<")) {
      inner.input = inputFrom(operator, target, inner);
      continue;
    }
    const stream = streamAt(operator, target, inner);
    const from = descriptor?.type === "FileDescriptor" ? descriptor.value : 1;
    if (from === 1) inner.stdout = stream;
    if (from === 2 || operator.startsWith("&")) inner.stderr = stream;
  }
  return inner;
}

function targetOf(redirection: Redirection): string {
  if (redirection.type === "HereDoc") return redirection.body.text.trim();
  return redirection.target?.value ?? "";
}

function inputFrom(
  operator: string,
  target: string,
  { input }: ShellContext,
): ShellCommand["input"] {
  const variable = operator.startsWith("<<") && variableOf(target);
  if (variable) return { variable };
  return target === "/dev/stdin" ? input : "other";
}

function streamAt(
  operator: string,
  target: string,
  { stdout, stderr }: ShellContext,
): OutputStream {
  const copies = (number: string, device: string): boolean =>
    target === device || target === `/dev/fd/${number}` || (operator === ">&" && target === number);
  if (copies("2", "/dev/stderr")) return stderr;
  return copies("1", "/dev/stdout") ? stdout : "elsewhere";
}

export const PRINTS = ["echo", "printf"];

/** What `echo` or `printf` would print, as far as it is written out. */
function printedText(name: string, args: string[]): string {
  const [format = "", ...values] = args.slice(/^-(?:[neE]{1,3}|-)$/.test(args[0] ?? "") ? 1 : 0);
  if (name !== "printf") return [format, ...values].join(" ");
  return format.replace(/%[-\d.]{0,8}[sbdq]/g, () => values.shift() ?? "") + values.join(" ");
}

export function argumentText(word: Word, { texts }: ShellContext): string {
  // An empty value is only where it starts from.
  return texts.get(variableOf(word.value) ?? "") || literalOf(word).slice(0, MAX_TEXT);
}

export function noteCommand(node: Command, outer: ShellContext): void {
  const words = wordsOf(node);
  const [name, status = ""] = words;
  if (name === undefined) return;
  const { outline, branch, stdout, input, isTested, diverted } = redirected(node.redirects, outer);
  if (name === "exec" && words.length === 1) diverted.stdout = stdout;
  const stream = stdout === "stdout" ? diverted.stdout : stdout;
  const body = node.redirects.find((redirection) => redirection.type === "HereDoc")?.body;
  const args = node.args
    .slice(0, 12)
    .map((arg) => (arg.type === "Word" ? argumentText(arg, outer) : UNKNOWN));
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

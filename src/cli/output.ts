import picocolors from "picocolors";
import { asEscape } from "../base/text.ts";

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

function coloursFor(stream: NodeJS.WriteStream): ReturnType<typeof picocolors.createColors> {
  const forced = FORCE_COLOR !== undefined && FORCE_COLOR !== "0";
  return picocolors.createColors(
    !NO_COLOR && (forced || (stream.isTTY === true && TERM !== "dumb")),
  );
}

export const paint = coloursFor(process.stdout);
const paintError = coloursFor(process.stderr);

// Control characters, and those that reorder or hide text.
const UNSEEN = /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu;
const NAMED: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Text from a file or a user, with nothing in it that a terminal would act on. */
export function safe(text: string): string {
  return text.replace(UNSEEN, (char) => NAMED[char] ?? asEscape(char));
}

// A word, or a command up to the end of its sentence, which stays on one line, ready to copy.
const PIECE =
  / *(?:(?:hookkit (?:-C|init|doctor|add|remove|update|list|test|allow|undo|resume)|npm install|git add)(?:(?!\. ).)*\.?|[^ ]+)/g;

/** Breaks text at spaces to fit a terminal. Piped output keeps its lines whole, for grep. */
export function wrap(
  text: string,
  indent: number,
  stream: NodeJS.WriteStream = process.stdout,
): string {
  if (!stream.isTTY) return text;
  const width = Math.max(30, (stream.columns || 80) - indent);
  const lines = [""];
  for (const piece of text.match(PIECE) ?? []) {
    const last = lines.pop() ?? "";
    if (last && last.length + piece.length > width) lines.push(last, piece.trimStart());
    else lines.push(last + piece);
  }
  return lines.join(`\n${" ".repeat(indent)}`);
}

/** A line that tells of something done. */
export function doneLine(text: string): string {
  return `${paint.green("✓")} ${wrap(text, 2)}`;
}

/** One that tells why nothing was. */
export function idleLine(text: string): string {
  return `${paint.dim("·")} ${wrap(text, 2)}`;
}

export function print(...lines: string[]): void {
  if (lines.length > 0) process.stdout.write(`${lines.join("\n")}\n`);
}

export function printJson(value: unknown): void {
  print(
    JSON.stringify(value, null, 2).replace(UNSEEN, (char) =>
      char === "\n" ? char : asEscape(char),
    ),
  );
}

export function warn(text: string): void {
  process.stderr.write(`${paintError.yellow("!")} ${wrap(safe(text), 2, process.stderr)}\n`);
}

export function printError(text: string): void {
  process.stderr.write(`${paintError.red("✗")} ${wrap(safe(text), 2, process.stderr)}\n`);
}

/** For what goes before a question: stdout may be JSON. */
export function printToUser(...lines: string[]): void {
  process.stderr.write(`${lines.join("\n")}\n`);
}

let ownName = "hookkit";

/** How the user started this: `hookkit`, or the path of an installed folder's `cli`. */
export function commandName(): string {
  return ownName;
}

export function setCommandName(name: string): void {
  ownName = name;
}

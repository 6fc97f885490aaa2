import {
  forEachChild,
  type HereDoc,
  type ParameterExpansionPart,
  type SyntaxNode,
  type Word,
  type WordPart,
} from "unbash";
import { FRESH, GUESS, isKnown, UNKNOWN } from "../../base/marks.ts";
import { wildcard } from "../../base/wildcard.ts";
import { expandBraces } from "./braces.ts";
import type { Frame } from "./frame.ts";
import { glob } from "./glob.ts";
import { type State, valuesOf } from "./state.ts";

// A word is first turned into a pattern, in which a backslash marks what was quoted, a bare
// space parts two fields, and a bare `"` keeps a field that would otherwise be empty.

const SHORT_VALUE = 256;

/** The arguments that a word becomes. Commands inside it are analysed on the way. */
export function expandWord(word: Word, state: State, frame: Frame): string[] {
  if (!word.parts && !word.text.startsWith("~")) return [word.value];
  const [only, ...more] = word.parts ?? [];
  if (only?.type === "SingleQuoted" && more.length === 0) return [only.value];

  const pattern = patternOf(word, state, frame);
  const hasBraces = word.parts?.some((part) => part.type === "BraceExpansion");
  return (hasBraces ? expandBraces(pattern, frame.trace) : [pattern])
    .flatMap((choice) => fieldsOf(expandTilde(choice, state)))
    .flatMap((field) => glob(field, state.cwd, frame.trace));
}

/** A word where the shell neither splits nor globs: an assignment's value, a here-string. */
export function expandText(word: Word, state: State, frame: Frame): string {
  const text = word.parts?.map((part) => partValues(part, state, frame).join(" ")).join("");
  const value = text ?? word.value;
  return /^~(?:\/|$)/.test(word.text) ? home(state) + value.slice(1) : value;
}

export function expandHereDoc({ body, delimiter }: HereDoc, state: State, frame: Frame): string {
  if (delimiter?.quoted) return body.text;
  const text = body.parts?.map((part) => partValues(part, state, frame).join(" ")).join("");
  return text ?? body.text.replace(/\\([$`\\])/g, "$1");
}

/** Analyses the commands inside a node whose own value is of no interest. */
export function visitSubstitutions(node: SyntaxNode, state: State, frame: Frame): void {
  forEachChild(node, (child) => {
    if (child.type === "Script") frame.trace.capture(child, state, frame);
    else visitSubstitutions(child, state, frame);
  });
}

function patternOf(word: Word, state: State, frame: Frame): string {
  const toPattern = (part: WordPart): string => {
    switch (part.type) {
      case "Literal":
      case "Glob":
        return part.text.replaceAll("\\\n", "");
      case "BraceExpansion":
        return part.parts ? `{${part.parts.map(toPattern).join("")}}` : part.text;
      case "SimpleExpansion":
      case "ParameterExpansion":
      case "CommandExpansion":
        return partValues(part, state, frame)
          .join(" ")
          .replace(/[\\"{},~]/g, "\\$&")
          .replace(/[ \t\n]+/g, " ");
      default:
        return partValues(part, state, frame)
          .map((value) => `"${quote(value)}`)
          .join(" ");
    }
  };
  return word.parts?.map(toPattern).join("") ?? word.text;
}

function quote(text: string): string {
  return text.replace(/[\\"{},~*?[ ]/g, "\\$&");
}

function home(state: State): string {
  return valuesOf(state, "HOME").join(" ");
}

function expandTilde(pattern: string, state: State): string {
  return pattern.replace(/^~[\w+.-]*(?=\/|$)/, (tilde) =>
    tilde === "~" ? quote(home(state)) : UNKNOWN,
  );
}

function fieldsOf(pattern: string): string[] {
  const fields: string[] = [];
  let field: string | undefined;
  for (const [piece] of pattern.matchAll(/\\[\s\S]?|[ "]|[^\\ "]+/g)) {
    if (piece !== " ") field = (field ?? "") + (piece === '"' ? "" : piece);
    else if (field !== undefined) {
      fields.push(field);
      field = undefined;
    }
  }
  return field === undefined ? fields : [...fields, field];
}

/** A part's text. Only `"$@"` and arrays give more than one. */
function partValues(part: WordPart, state: State, frame: Frame): readonly string[] {
  const { trace } = frame;
  switch (part.type) {
    case "Literal":
    case "Glob":
    case "SingleQuoted":
    case "AnsiCQuoted":
      return [part.value];
    case "DoubleQuoted":
    case "LocaleString": {
      const values = [""];
      for (const child of part.parts) {
        const [first = "", ...rest] = partValues(child, state, frame);
        values.push(`${values.pop()}${first}`);
        for (const value of rest) values.push(value);
      }
      return values;
    }
    case "SimpleExpansion":
      return affordable(valuesOf(state, part.text.slice(1)), frame);
    case "ParameterExpansion":
      return affordable(parameterValues(part, state, frame), frame);
    case "CommandExpansion": {
      const output = trace.capture(part.script, state, frame)().trimEnd();
      // Of `mktemp -d || mktemp -d -t x`, only one prints.
      return affordable([output === `${FRESH}\n${FRESH}` ? FRESH : output], frame);
    }
    case "ProcessSubstitution": {
      const output = trace.capture(part.script, state, frame);
      const path = `/dev/fd/${100 + trace.pipes.size}`;
      trace.pipes.set(path, output);
      return [path];
    }
    default:
      visitSubstitutions(part, state, frame);
      return [part.type === "BraceExpansion" && !part.parts ? part.text : UNKNOWN];
  }
}

// `a=$a$a` doubles a value each time.
function affordable(values: readonly string[], frame: Frame): readonly string[] {
  const size = values.reduce((sum, value) => sum + value.length + 1, 0);
  return size <= SHORT_VALUE || frame.trace.spend(size) ? values : [UNKNOWN];
}

function parameterValues(
  part: ParameterExpansionPart,
  state: State,
  frame: Frame,
): readonly string[] {
  const { parameter, index, operation, prefix } = part;
  const all = valuesOf(state, parameter);
  const subscript = index ? expandText(index, state, frame) : parameter === "@" ? "@" : "0";
  const values = /^[@*]$/.test(subscript) ? all : [all[Number(subscript)] ?? UNKNOWN];
  const value = values.join(" ");

  if (!prefix && !operation) return values;
  if (!prefix && operation?.type === "Default") {
    const operand = expandText(operation.operand, state, frame);
    if (operation.operator.endsWith("?")) return values;
    if (operation.operator.endsWith("+")) return [value && (isKnown(value) ? "" : GUESS) + operand];
    return value === "" ? [operand] : value === UNKNOWN ? [GUESS + operand] : values;
  }
  if (!prefix && operation?.type === "Remove" && value.length <= SHORT_VALUE) {
    const pattern = expandText(operation.operand, state, frame);
    const known = isKnown(value + pattern) && frame.trace.spend(value.length + pattern.length);
    return [known ? trimPattern(value, operation.operator, pattern) : UNKNOWN];
  }
  if (operation) visitSubstitutions(operation, state, frame);
  return [UNKNOWN];
}

/** `${name#pattern}` and its three relatives. */
function trimPattern(value: string, operator: string, pattern: string): string {
  const matches = wildcard(pattern);
  const fromStart = operator.startsWith("#");
  const cuts = Array.from({ length: value.length + 1 }, (_, cut) => cut).filter((cut) =>
    matches(fromStart ? value.slice(0, cut) : value.slice(cut)),
  );
  const cut = operator === "#" || operator === "%%" ? cuts[0] : cuts.at(-1);
  if (cut === undefined) return value;
  return fromStart ? value.slice(cut) : value.slice(0, cut);
}

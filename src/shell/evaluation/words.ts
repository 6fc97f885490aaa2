import { forEachChild, type HereDoc, type SyntaxNode, type Word, type WordPart } from "unbash";
import { FRESH, UNKNOWN } from "../../base/marks.ts";
import { expandBraces } from "./braces.ts";
import { affordable, type Frame } from "./frame.ts";
import { glob } from "./glob.ts";
import { noteExpansion, type Operands, parameterValues } from "./parameters.ts";
import { type State, separatorsOf, valuesOf } from "./state.ts";

// A word is first turned into a pattern, in which a backslash marks what was quoted, a bare
// space separates two fields, and a bare `"` keeps a field that would otherwise be empty.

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
          .map((value) => splittable(value, state))
          .join(" ");
      default:
        return partValues(part, state, frame)
          .map((value) => `"${quote(value)}`)
          .join(" ");
    }
  };
  return word.parts?.map(toPattern).join("") ?? word.text;
}

/** An unquoted value, which is split into fields and keeps its wildcards. */
function splittable(value: string, state: State): string {
  const separators = separatorsOf(state);
  return value.replace(/[^\w*?[\]]/g, (char) => (separators.includes(char) ? " " : quote(char)));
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
      noteExpansion(part.text.slice(1), state, frame);
      return affordable(valuesOf(state, part.text.slice(1)), frame);
    case "ParameterExpansion":
      return affordable(parameterValues(part, state, frame, operandsIn(state, frame)), frame);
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

function operandsIn(state: State, frame: Frame): Operands {
  const toPattern = (part: WordPart): string => {
    if (part.type === "Literal" || part.type === "Glob") return part.text;
    const text = partValues(part, state, frame).join(" ");
    return part.type.endsWith("Quoted") ? quote(text) : text;
  };
  return {
    text: (word) => expandText(word, state, frame),
    pattern: (word) => word.parts?.map(toPattern).join("") ?? word.text,
  };
}

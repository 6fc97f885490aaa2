import type {
  ParameterDefaultOperation,
  ParameterExpansionPart,
  ParameterOperation,
  ParameterSliceOperation,
  Word,
} from "unbash";
import { GUESS, isKnown, UNKNOWN } from "../../base/marks.ts";
import type { Frame } from "./frame.ts";
import { keysOf, originsOf, type State, valuesOf } from "./state.ts";
import { changeCase, replacePattern, trimPattern } from "./text-edits.ts";

// `${…}` in all its forms.

/** How the words inside the braces are expanded. */
export interface Operands {
  text(word: Word): string;
  /** With a backslash before each wildcard that was quoted. */
  pattern(word: Word): string;
}

type Values = readonly string[];

/** Matching a pattern at every place in a value takes time that grows faster than its length. */
const MAX_EDITED = 256;

export function parameterValues(
  part: ParameterExpansionPart,
  state: State,
  frame: Frame,
  operands: Operands,
): Values {
  const { parameter, index, operation, prefix } = part;
  const subscript = index ? operands.text(index) : /^[@*]$/.test(parameter) ? "@" : "0";
  const isList = subscript === "@" || subscript === "*";
  const own = isList ? valuesOf(state, parameter) : [elementOf(parameter, subscript, state)];
  if (prefix === "#") return [lengthOf(own, isList)];
  if (prefix === "!" && isList) return own.every(isKnown) ? keysOf(state, parameter) : [UNKNOWN];

  const [name = UNKNOWN] = prefix === "!" ? own : [parameter];
  const values = prefix === "!" ? valuesOf(state, name) : own;
  const onlyAsksIfSet = operation?.type === "Default" && operation.operator.endsWith("+");
  // Of `NAME=value`, this leaves the name.
  const dropsValue = part.text.endsWith("%%=*}");
  if (!onlyAsksIfSet && !dropsValue) noteExpansion(name, state, frame);
  if (!operation) return values;
  if (operation.type === "Default") return withDefault(name, values, operation, frame, operands);
  if (operation.type === "Slice" && isList) {
    // `${@:1}` starts at the first argument, and `${a[@]:1}` at the second element.
    const list = index ? values : [UNKNOWN, ...values];
    const range = rangeOf(operation, state, operands);
    return range && values.every(isKnown) ? list.slice(...range(list.length)) : [UNKNOWN];
  }
  const edit = editFor(operation, state, operands);
  return values.map((value) => {
    const affordable =
      value.length <= MAX_EDITED && frame.trace.spend(value.length + part.text.length);
    return affordable && isKnown(value) ? edit(value) : UNKNOWN;
  });
}

export function noteExpansion(name: string, state: State, { expands }: Frame): void {
  for (const origin of originsOf(state, name)) expands?.add(origin);
}

/** The key that a subscript means: itself, a variable's number, or a place from the end. */
export function keyFor(subscript: string, name: string, state: State): string {
  const keys = keysOf(state, name);
  if (keys.includes(subscript)) return subscript;
  const number = numberOf(subscript, state);
  if (number === undefined) return subscript;
  return number < 0 ? (keys.at(number) ?? UNKNOWN) : String(number);
}

function elementOf(name: string, subscript: string, state: State): string {
  const at = keysOf(state, name).indexOf(keyFor(subscript, name, state));
  return valuesOf(state, name)[at] ?? UNKNOWN;
}

function lengthOf(values: Values, isList: boolean): string {
  if (!values.every(isKnown)) return UNKNOWN;
  return String(isList ? values.length : values.join("").length);
}

/** Arithmetic that only adds and subtracts numbers, and variables that hold one. */
function numberOf(expression: string, state: State): number | undefined {
  const bare = expression.replaceAll(" ", "").replace(/^\((.*)\)$/, "$1");
  const terms = bare
    .replace(/[a-z_]\w*/gi, (name) => valuesOf(state, name).join())
    .split(/(?=[+-])/);
  if (!terms.every((term) => /^[+-]?\d+$/.test(term))) return undefined;
  return terms.reduce((sum, term) => sum + Number(term), 0);
}

function withDefault(
  name: string,
  values: Values,
  { operator, operand }: ParameterDefaultOperation,
  frame: Frame,
  operands: Operands,
): Values {
  const value = values.join(" ");
  const text = operands.text(operand);
  if (operator.endsWith("?")) return values;
  if (operator.endsWith("+")) return [value && (isKnown(value) ? "" : GUESS) + text];
  if (value !== "" && value !== UNKNOWN) return values;
  const fallback = value === "" ? text : GUESS + text;
  if (operator.endsWith("=")) frame.defaults?.set(name, fallback);
  return [fallback];
}

/** Gives a slice's start and end in a value of some size. */
function rangeOf(
  { offset, length }: ParameterSliceOperation,
  state: State,
  operands: Operands,
): ((size: number) => [start: number, end: number]) | undefined {
  const from = numberOf(operands.text(offset) || "0", state);
  const count = length ? numberOf(operands.text(length), state) : Infinity;
  if (from === undefined || count === undefined) return undefined;
  return (size) => {
    const start = from < 0 ? size + from : from;
    return [start, count < 0 ? size + count : start + count];
  };
}

/** What an operation makes of each known value. */
function editFor(
  operation: Exclude<ParameterOperation, ParameterDefaultOperation>,
  state: State,
  operands: Operands,
): (value: string) => string {
  switch (operation.type) {
    case "Remove":
      return trimPattern(operation.operator, operands.pattern(operation.operand));
    case "Replace":
      return replacePattern(
        operation.operator,
        operands.pattern(operation.pattern),
        operands.text(operation.replacement),
      );
    case "CaseModification":
      return changeCase(
        operation.operator,
        operation.operand ? operands.pattern(operation.operand) : "",
      );
    case "Transform":
      return changeCase(operands.text(operation.operand), "");
    case "Slice": {
      const range = rangeOf(operation, state, operands);
      return (value) => (range ? value.slice(...range(value.length)) : UNKNOWN);
    }
    default:
      return () => UNKNOWN;
  }
}

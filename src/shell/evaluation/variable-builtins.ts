import { isKnown, UNKNOWN } from "../../base/marks.ts";
import { has, optionValue, parseArgs } from "../syntax/args.ts";
import type { Frame } from "./frame.ts";
import { type Outcome, succeed } from "./outcome.ts";
import { outputOf } from "./output.ts";
import { splitsAtLines } from "./runners/repeaters.ts";
import { assign, originsOf, type State, separatorsOf, valuesOf } from "./state.ts";

export type Builtin = (words: readonly string[], state: State, frame: Frame) => Outcome;

const MAX_LINE = 4096;

function assignEach(
  state: State,
  names: readonly string[],
  valueAt: (nth: number) => string,
): Outcome {
  return succeed(names.reduce((next, name, nth) => assign(next, name, [valueAt(nth)]), state));
}

/** Splits a line as `read` does. The last field takes all that is left. */
function fieldsOf(line: string, separators: string, count: number): string[] {
  const isBlank = (char: string): boolean => separators.includes(char) && /\s/.test(char);
  const fields = [""];
  for (const char of separators.includes(" ") ? line.trim() : line) {
    const field = fields.pop() ?? "";
    if (field === "" && isBlank(char)) fields.push(field);
    else if (separators.includes(char) && fields.length + 1 < count) fields.push(field, "");
    else fields.push(field + char);
  }
  return fields;
}

const read: Builtin = (words, state, frame) => {
  const args = parseArgs(words, { valued: "-a -d -n -N -p -t -u" });
  const array = optionValue(args, "-a");
  const names = args.operands.length > 0 ? args.operands : ["REPLY"];
  const [line = "", ...more] = frame.input.text().trimEnd().split("\n", 2);
  // Of several lines, an earlier `read` may have taken the first.
  const isOnlyLine = more.length === 0 && line.length <= MAX_LINE;
  const certain = isOnlyLine && splitsAtLines(args) && !has(args, "-n -N -u");
  if (!certain) return assignEach(state, array ? [array] : names, () => UNKNOWN);
  const fields = fieldsOf(line, separatorsOf(state), array ? Infinity : names.length);
  if (array) return succeed(assign(state, array, fields));
  return assignEach(state, names, (nth) => fields[nth] ?? (isKnown(line) ? "" : UNKNOWN));
};

const mapfile: Builtin = (words, state, frame) => {
  const args = parseArgs(words, { valued: "-d -n -O -s -u -C -c" });
  const takesAll = splitsAtLines(args) && !has(args, "-n -O -s -u");
  const lines = (takesAll ? frame.input.text() : UNKNOWN).trimEnd().split(/[\n\0]/);
  return succeed(assign(state, args.operands[0] ?? "MAPFILE", lines));
};

/** `printf -v name` sets a variable instead of printing. */
const printf: Builtin = (words, state, frame) => {
  const [, joined] = /^-v(.*)/s.exec(words[0] ?? "") ?? [];
  const text = outputOf(
    "printf",
    words.slice(joined === undefined ? 0 : joined ? 1 : 2),
    state,
    frame,
  );
  if (joined !== undefined) {
    return succeed(
      assign(state, joined || (words[1] ?? ""), [text()], { origins: frame.run?.expands }),
    );
  }
  frame.printed.push(text);
  return succeed(state);
};

const exportNames: Builtin = (words, state) =>
  succeed(
    parseArgs(words).operands.reduce((next, word) => {
      const [name = "", value] = word.split(/=(.*)/s);
      return assign(next, name, value === undefined ? valuesOf(next, name) : [value], {
        exported: true,
        origins: originsOf(next, name),
      });
    }, state),
  );

/** `declare -A name` starts an empty array. Assignments among the words are already made. */
const declare: Builtin = (words, state) => {
  const args = parseArgs(words);
  const fresh = has(args, "-a -A")
    ? args.operands.filter((name) => !state.variables.has(name))
    : [];
  return succeed(fresh.reduce((next, name) => assign(next, name, []), state));
};

/** Builtins that set variables. */
export const VARIABLE_BUILTINS: [names: string, Builtin][] = [
  ["read", read],
  ["mapfile readarray", mapfile],
  ["printf", printf],
  ["declare typeset local", declare],
  ["export", exportNames],
  ["getopts", (words, state) => assignEach(state, parseArgs(words).operands, () => UNKNOWN)],
  ["unset", (words, state) => assignEach(state, parseArgs(words).operands, () => "")],
];

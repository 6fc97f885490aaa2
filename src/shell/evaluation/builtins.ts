import { posix } from "node:path";
import { FRESH, isKnown, UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { has, optionValue, optionValues, parseArgs } from "../syntax/args.ts";
import { deeper, type Frame } from "./frame.ts";
import { contentOf } from "./output.ts";
import { recordRead } from "./record.ts";
import { assign, type Outcome, type State, succeed, valuesOf } from "./state.ts";

type Builtin = (words: readonly string[], state: State, frame: Frame) => Outcome;

const MAX_PATH = 4096;
const MAX_STACK = 16;

export function moveTo(state: State, folder: string): State {
  const path = locate(state.cwd, folder);
  // Normalising `"$X"/..` would make it look known.
  const cwd = isKnown(path) ? posix.normalize(path).replace(/(?<=[^:])\/$/, "") : path;
  return { ...state, cwd: cwd.length > MAX_PATH ? UNKNOWN : cwd };
}

const cd: Builtin = (words, state, { trace }) => {
  const [operand] = parseArgs(words).operands;
  const variable = operand === undefined ? "HOME" : operand === "-" ? "OLDPWD" : undefined;
  const folder = variable ? valuesOf(state, variable).join(" ") : (operand ?? "");
  const moved = assign(moveTo(state, folder), "OLDPWD", [state.cwd]);
  // After `cd gone; rm -rf *` the delete happens where the shell already was.
  const mayBeNew = trace.madeFolder || moved.cwd.startsWith(FRESH);
  const mayFail = !mayBeNew && isKnown(moved.cwd) && !trace.disk.kind(moved.cwd);
  return { ok: [moved], failed: mayFail ? [state] : [] };
};

const pushd: Builtin = (words, state, frame) => {
  const { ok, failed } = cd(words.length > 0 ? words : [UNKNOWN], state, frame);
  const stack = [state.cwd, ...state.stack].slice(0, MAX_STACK);
  return { ok: ok.map((moved) => ({ ...moved, stack })), failed };
};

const popd: Builtin = (_words, state) => {
  const [cwd = UNKNOWN, ...stack] = state.stack;
  return succeed({ ...state, cwd, stack });
};

function assignAll(state: State, names: readonly string[], value: string): Outcome {
  return succeed(names.reduce((next, name) => assign(next, name, [value]), state));
}

const read: Builtin = (words, state, frame) => {
  const args = parseArgs(words, { valued: "-d -n -N -p -t -u" });
  const [line = "", ...more] = frame.input.text().trim().split("\n", 2);
  const certain = args.operands.length === 1 && more.length === 0 && !has(args, "-a -d -n -N -u");
  return assignAll(state, args.operands, certain ? line : UNKNOWN);
};

const forget: Builtin = (words, state) => assignAll(state, parseArgs(words).operands, UNKNOWN);

const exportNames: Builtin = (words, state) =>
  succeed(
    parseArgs(words).operands.reduce((next, word) => {
      const [name = "", value] = word.split(/=(.*)/s);
      return assign(next, name, value === undefined ? valuesOf(next, name) : [value], true);
    }, state),
  );

const test: Builtin = (words, state, { trace }) => {
  const negated = words[0] === "!";
  const [operator = "", operand = "", ...rest] = words.slice(negated ? 1 : 0);
  const asksIfThere = /^-[ef]$/.test(operator) && rest.every((word) => word === "]");
  const path = locate(state.cwd, operand);
  const missing = asksIfThere && trace.disk.kind(path) ? { ...state, absent: path } : state;
  return negated ? { ok: [missing], failed: [state] } : { ok: [state], failed: [missing] };
};

const source: Builtin = ([file = ""], state, frame) => {
  recordRead(file, "source", state, frame);
  const text = contentOf(file, frame)();
  return frame.trace.evaluate(text, state, deeper(frame));
};

const leave: Builtin = (_words, _state, { trace }) => {
  trace.exits += 1;
  return succeed();
};

/** Commands that change the shell itself. */
export const BUILTINS = new Map<string, Builtin>(
  Object.entries<Builtin>({
    cd,
    chdir: cd,
    pushd,
    popd,
    read,
    mapfile: forget,
    readarray: forget,
    getopts: forget,
    export: exportNames,
    unset: (words, state) => assignAll(state, parseArgs(words).operands, ""),
    test,
    "[": test,
    source,
    ".": source,
    exit: leave,
    return: leave,
    eval: (words, state, frame) =>
      frame.trace.evaluate(words.slice(words[0] === "--" ? 1 : 0).join(" "), state, deeper(frame)),
    trap(words, state) {
      const [script] = parseArgs(words, { ordered: true }).operands;
      if (!script || script === "-") return succeed(state);
      return succeed({ ...state, traps: [...state.traps.slice(-MAX_STACK), script] });
    },
    set(words, state) {
      const args = parseArgs(words, { valued: "-o", ordered: true });
      const { operands } = args;
      const turnsOn = has(args, "-e") || optionValues(args, "-o").includes("errexit");
      const turnsOff = /^\+\w*e|^\+o errexit/.test(operands.join(" "));
      const next = turnsOn || turnsOff ? { ...state, stopsOnError: turnsOn } : state;
      const replaces = words.includes("--") || /^[^+]/.test(operands[0] ?? "");
      return succeed(replaces ? { ...next, positional: [UNKNOWN, ...operands] } : next);
    },
    shift([count = "1"], state) {
      const rest = state.positional.slice(1 + Number(count));
      const certain = /^\d+$/.test(count) && state.positional.slice(1).every(isKnown);
      return succeed({ ...state, positional: [UNKNOWN, ...(certain ? rest : [UNKNOWN])] });
    },
  }),
);

/** `printf -v name` sets a variable instead of printing. */
export function printfTarget(name: string, words: readonly string[]): string | undefined {
  if (name !== "printf") return undefined;
  return optionValue(parseArgs(words, { valued: "-v", ordered: true }), "-v");
}

import { FRESH, isKnown, UNKNOWN } from "../../base/marks.ts";
import { locate } from "../../base/paths.ts";
import { has, optionValues, parseArgs } from "../syntax/args.ts";
import { byName } from "../table.ts";
import { deeper } from "./frame.ts";
import { succeed } from "./outcome.ts";
import { contentOf } from "./output.ts";
import { recordRead } from "./record.ts";
import { assign, moveTo, valuesOf } from "./state.ts";
import { type Builtin, VARIABLE_BUILTINS } from "./variable-builtins.ts";

const MAX_STACK = 16;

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

const evaluate: Builtin = (words, state, frame) =>
  frame.trace.evaluate(words.slice(words[0] === "--" ? 1 : 0).join(" "), state, deeper(frame));

const trap: Builtin = (words, state) => {
  const [script] = parseArgs(words, { ordered: true }).operands;
  if (!script || script === "-") return succeed(state);
  return succeed({ ...state, traps: [...state.traps.slice(-MAX_STACK), script] });
};

const set: Builtin = (words, state) => {
  const args = parseArgs(words, { valued: "-o", ordered: true });
  const { operands } = args;
  const turnsOn = has(args, "-e") || optionValues(args, "-o").includes("errexit");
  const turnsOff = /^\+\w*e|^\+o errexit/.test(operands.join(" "));
  const next = turnsOn || turnsOff ? { ...state, stopsOnError: turnsOn } : state;
  const replaces = words.includes("--") || /^[^+]/.test(operands[0] ?? "");
  return succeed(replaces ? { ...next, positional: [UNKNOWN, ...operands] } : next);
};

const shift: Builtin = ([count = "1"], state) => {
  const rest = state.positional.slice(1 + Number(count));
  const certain = /^\d+$/.test(count) && state.positional.slice(1).every(isKnown);
  return succeed({ ...state, positional: [UNKNOWN, ...(certain ? rest : [UNKNOWN])] });
};

/** Commands that change the shell itself. */
export const BUILTINS = byName<Builtin>([
  ["cd chdir", cd],
  ["pushd", pushd],
  ["popd", popd],
  ["test [", test],
  ["source .", source],
  ["eval", evaluate],
  ["exit return", leave],
  ["trap", trap],
  ["set", set],
  ["shift", shift],
  ...VARIABLE_BUILTINS,
]);

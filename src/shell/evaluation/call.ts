import { UNKNOWN } from "../../base/marks.ts";
import { diffEffects, patchEffects } from "../../base/patch.ts";
import { locate, programName } from "../../base/paths.ts";
import { codeEffects } from "../inline-code/one-liners.ts";
import { PROGRAMS } from "../programs/effects.ts";
import { runFind } from "../programs/find.ts";
import { type Interpreted, interpreted } from "../programs/interpreters.ts";
import { runParallel, runXargs } from "../programs/repeaters.ts";
import { WINDOWS_PROGRAMS } from "../programs/windows.ts";
import { unwrap, type Wrapped } from "../programs/wrappers.ts";
import type { Run } from "../types.ts";
import { BUILTINS, moveTo, printfTarget } from "./builtins.ts";
import { deeper, type Frame, perhaps, unknownInput, unknownStream } from "./frame.ts";
import { contentOf, outputOf } from "./output.ts";
import { giveUp, recordChange, recordRead, recordRun } from "./record.ts";
import { assign, childState, type Outcome, type State, statesOf, succeed } from "./state.ts";

export const MAX_DEPTH = 32;

type Runner = (words: readonly string[], state: State, frame: Frame, run: typeof invoke) => void;

const runWindowsShell: Runner = (words, state, frame) => {
  const flag = words.findIndex((word) => /^(?:-c(?:om\w*)?|\/\/?[ck])$/i.test(word));
  frame.trace.evaluate(words.slice(flag + 1).join(" "), state, frame, "powershell");
};

const applyPatch: Runner = ([patch], state, frame) => {
  for (const effect of patchEffects(patch ?? frame.input.text()))
    recordChange(effect, state, frame);
};

const runFd: Runner = (words, state, frame) => {
  const flag = words.findIndex((word) => /^(?:-x|--exec(?:-batch)?)$/i.test(word));
  if (flag >= 0) invoke([...words.slice(flag + 1), UNKNOWN], state, { ...frame, sweeping: true });
};

/** `git apply` and `patch`, where the diff is in sight. */
const applyDiff: Runner = (words, state, frame) => {
  if (words.some((word) => /^--(?:check|dry-run|stat|cached)$/.test(word))) return;
  for (const effect of diffEffects(frame.input.text())) recordChange(effect, state, frame);
};

/** Programs that need more than a row in a table. */
const RUNNERS = new Map<string, Runner>(
  Object.entries<Runner>({
    find: runFind,
    gfind: runFind,
    fd: runFd,
    fdfind: runFd,
    patch: applyDiff,
    "git apply": applyDiff,
    xargs: runXargs,
    parallel: runParallel,
    cmd: runWindowsShell,
    pwsh: runWindowsShell,
    powershell: runWindowsShell,
    apply_patch: applyPatch,
    applypatch: applyPatch,
  }),
);

/** Follows one command whose words are already expanded. */
export function invoke(argv: string[], state: State, frame: Frame): Outcome {
  if (argv.length === 0) return succeed(state);
  if (frame.depth > MAX_DEPTH) return invokeFlat(argv, state, frame);
  const run = recordRun(argv, state, frame);
  const { ok, failed, shows } = follow(run, argv, state, { ...frame, run });
  const success = [run, ...(shows?.success ?? [])];
  return { ok, failed, shows: { success, failure: [run, ...(shows?.failure ?? [])] } };
}

function follow({ name }: Run, argv: string[], state: State, frame: Frame): Outcome {
  const [program = "", ...words] = argv;
  if (name === "mkdir" || words[0] === "clone") frame.trace.madeFolder = true;

  const builtin = BUILTINS.get(program);
  if (builtin) return builtin(words, state, frame);
  const variable = printfTarget(name, words);
  if (variable) return succeed(assign(state, variable, [UNKNOWN]));
  const wrapped = unwrap(name, words);
  if (wrapped) return runWrapped(wrapped, state, frame);

  // `$SUDO rm -r x`: a variable before a command is mostly empty, or a wrapper.
  if (!name || name === UNKNOWN)
    recordEffects(programName(words[0] ?? ""), words.slice(1), state, frame);
  else recordEffects(name, words, state, frame);
  const runner = RUNNERS.get(name) ?? RUNNERS.get(`${name} ${words[0]}`);
  const code = interpreted(name, words);
  if (code?.file?.match(/node_modules\/(?:\.bin\/)?rimraf/)) {
    recordEffects("rimraf", code.positional.slice(1), state, frame);
  }
  if (runner) runner(words, state, deeper(frame), invoke);
  else if (code) runCode(code, state, deeper(frame));
  else frame.printed.push(outputOf(name, words, state, frame));
  return succeed(state);
}

/** Ends a shell: its traps run, and its state goes no further. */
export function finish(outcome: Outcome, inherited: State, frame: Frame): void {
  for (const state of new Set(statesOf(outcome))) {
    for (const script of state.traps.filter((trap) => !inherited.traps.includes(trap))) {
      frame.trace.evaluate(script, { ...state, traps: [] }, deeper(perhaps(frame)));
    }
  }
}

/** Too deep to follow: takes the first word that names a program with effects, and nests no more. */
function invokeFlat(argv: string[], state: State, frame: Frame): Outcome {
  giveUp("depth", frame.source, frame.trace);
  const start = argv.findIndex((word) => PROGRAMS.has(programName(word)));
  recordEffects(programName(argv[start] ?? ""), argv.slice(start + 1), state, frame);
  if (argv.includes("find") && argv.includes("-delete")) {
    recordChange({ action: "delete", path: UNKNOWN, reach: "some" }, state, frame);
  }
  return succeed(state);
}

function recordEffects(name: string, words: readonly string[], state: State, frame: Frame): void {
  const program = PROGRAMS.get(name) ?? WINDOWS_PROGRAMS.get(name);
  const isFolder = (path: string): boolean =>
    frame.trace.disk.kind(locate(state.cwd, path)) === "folder";
  for (const effect of program?.(words, isFolder) ?? []) recordChange(effect, state, frame);
}

function runWrapped(wrapped: Wrapped, state: State, frame: Frame): Outcome {
  const inner = { ...deeper(frame), managed: frame.managed || Boolean(wrapped.managed) };
  const start = wrapped.assignments.reduce(
    (next, word) => assign(next, word.replace(/=.*/s, ""), [word.replace(/^\w+=/, "")], true),
    wrapped.cwd === undefined ? state : moveTo(state, wrapped.cwd),
  );
  const outcome =
    wrapped.script === undefined
      ? invoke(wrapped.argv, start, inner)
      : frame.trace.evaluate(wrapped.script, childState(start, [UNKNOWN]), inner);
  return wrapped.transparent ? outcome : { ...succeed(state), shows: outcome.shows };
}

function runCode(program: Interpreted, state: State, frame: Frame): void {
  const text = program.code ?? contentOf(program.file ?? "-", frame)();
  const inner = program.code === undefined ? { ...frame, input: unknownInput } : frame;
  const runShell = (script: string, from: State, positional: string[], within: Frame): void => {
    const child = childState(from, positional);
    finish(frame.trace.evaluate(script, child, within), child, within);
  };
  if (text === UNKNOWN || program.language !== "shell") frame.printed.push(unknownStream);
  if (text === UNKNOWN && program.code === undefined) return;
  if (program.language === "shell") {
    runShell(text, state, program.positional, inner);
    return;
  }

  const { effects, reads, commands } = codeEffects(
    text,
    program.language,
    program.positional.slice(program.file ? 1 : 0),
  );
  for (const file of reads) recordRead(file, "code", state, frame);
  for (const effect of effects) recordChange(effect, state, frame);
  for (const { command, folder } of commands) {
    if (typeof command === "string") runShell(command, moveTo(state, folder), [], perhaps(inner));
    else invoke(command, moveTo(state, folder), perhaps(inner));
  }
}

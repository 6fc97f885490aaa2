import { isKnown, UNKNOWN } from "../../base/marks.ts";
import { locate, programName } from "../../base/paths.ts";
import { codeEffects } from "../inline-code/one-liners.ts";
import { PROGRAMS } from "../programs/effects.ts";
import { HANDS_TEXT } from "../programs/handed-text.ts";
import { type Interpreted, interpreted } from "../programs/interpreters.ts";
import { unwrap, type Wrapped } from "../programs/unwrap.ts";
import type { Dialect, Run } from "../types.ts";
import { BUILTINS } from "./builtins.ts";
import { deeper, type Frame, perhaps, unknownInput, unknownStream } from "./frame.ts";
import { type Outcome, statesOf, succeed } from "./outcome.ts";
import { contentOf, outputOf } from "./output.ts";
import { giveUp, recordChange, recordRead, recordRun } from "./record.ts";
import { RUNNERS } from "./runners/index.ts";
import { assign, childState, moveTo, type State } from "./state.ts";

export const MAX_DEPTH = 32;

/** Follows one command whose words are already expanded. */
export function invoke(argv: string[], state: State, frame: Frame): Outcome {
  if (argv.length === 0) return succeed(state);
  if (frame.depth > MAX_DEPTH) return invokeFlat(argv, state, frame);
  const run = recordRun(argv, state, frame);
  const { ok, failed, shows } = follow(run, argv, state, { ...frame, run });
  const success = [run, ...(shows?.success ?? [])];
  return { ok, failed, shows: { success, failure: [run, ...(shows?.failure ?? [])] } };
}

/** Ends a shell: its traps run, and its state goes no further. */
export function finish(outcome: Outcome, inherited: State, frame: Frame): void {
  for (const state of new Set(statesOf(outcome))) {
    for (const script of state.traps.filter((trap) => !inherited.traps.includes(trap))) {
      frame.trace.evaluate(script, { ...state, traps: [] }, deeper(perhaps(frame)));
    }
  }
}

function follow(run: Run, [program = "", ...words]: string[], state: State, frame: Frame): Outcome {
  const { name } = run;
  if (name === "mkdir" || words[0] === "clone" || words[0] === "worktree") {
    frame.trace.madeFolder = true;
  }
  const builtin = BUILTINS.get(program);
  if (builtin) return builtin(words, state, frame);
  const wrapped = unwrap(name, words);
  if (wrapped) return runWrapped(wrapped, state, frame);

  // `$SUDO rm -r x`: a variable before a command is mostly empty, or a wrapper.
  if (!name || name === UNKNOWN) recordEffects(words, state, frame);
  else recordEffects([name, ...words], state, frame);
  for (const text of HANDS_TEXT.get(name)?.(run) ?? []) runHanded(text, state, frame);

  const runner = RUNNERS.get(name) ?? RUNNERS.get(`${name} ${words[0]}`);
  const code = interpreted(name, words);
  if (runner) runner(words, state, deeper(frame), invoke);
  else if (code) runCode(code, state, deeper(frame));
  else frame.printed.push(outputOf(name, words, state, frame));
  return succeed(state);
}

/** Too deep to follow: takes the first word that names a program with effects, and nests no more. */
function invokeFlat(argv: string[], state: State, frame: Frame): Outcome {
  giveUp("depth", frame.source, frame.trace);
  const start = argv.findIndex((word) => word !== "find" && PROGRAMS.has(programName(word)));
  if (start >= 0) recordEffects(argv.slice(start), state, frame);
  if (argv.includes("find") && argv.includes("-delete")) {
    recordChange({ action: "delete", path: UNKNOWN, reach: "some" }, state, frame);
  }
  return succeed(state);
}

function recordEffects([program = "", ...words]: string[], state: State, frame: Frame): void {
  const effects = PROGRAMS.get(programName(program))?.(words, {
    isFolder: (path) => frame.trace.disk.kind(locate(state.cwd, path)) === "folder",
    variables: frame.run?.variables ?? {},
  });
  for (const effect of effects ?? []) recordChange(effect, state, frame);
}

function runWrapped(wrapped: Wrapped, state: State, frame: Frame): Outcome {
  const inner = { ...deeper(frame), managed: frame.managed || wrapped.managed };
  // In `env A=$B cmd`, the value is in none of cmd's words.
  if (wrapped.assignments.length > 0 && wrapped.argv.every(isKnown)) inner.expands = undefined;
  const start = wrapped.assignments.reduce(
    (next, word) =>
      assign(next, word.replace(/=.*/s, ""), [word.replace(/^\w+=/, "")], {
        exported: true,
        origins: frame.run?.expands,
      }),
    wrapped.cwd === undefined ? state : moveTo(state, wrapped.cwd),
  );
  const outcome =
    wrapped.script === undefined
      ? invoke(wrapped.argv, start, inner)
      : frame.trace.evaluate(wrapped.script, childState(start, [UNKNOWN]), inner);
  return wrapped.transparent ? outcome : { ...succeed(state), shows: outcome.shows };
}

function runShell(script: string, child: State, frame: Frame, dialect?: Dialect): void {
  finish(frame.trace.evaluate(script, child, frame, dialect), child, frame);
}

/** Text that a program gives to a shell beside its own work. */
function runHanded(text: string, state: State, frame: Frame): void {
  // `GIT_EDITOR='git …'` would otherwise start itself forever.
  if (frame.handed?.includes(text)) return;
  const handed = [...(frame.handed ?? []), text];
  const aside = {
    ...deeper(perhaps(frame)),
    input: unknownInput,
    printed: [],
    managed: true,
    handed,
  };
  runShell(text, childState(state, [UNKNOWN, UNKNOWN]), aside);
}

function runCode(
  { language, code, file, positional }: Interpreted,
  state: State,
  outer: Frame,
): void {
  if (file?.match(/node_modules\/(?:\.bin\/)?rimraf/)) {
    recordEffects(["rimraf", ...positional.slice(1)], state, outer);
  }
  const text = code ?? contentOf(file ?? "-", outer)();
  const frame = code === undefined ? { ...outer, input: unknownInput } : outer;
  if (text === UNKNOWN || language !== "shell") frame.printed.push(unknownStream);
  if (text === UNKNOWN && code === undefined) return;
  if (language === "shell" || language === "powershell") {
    runShell(text, childState(state, positional), frame, language === "shell" ? "posix" : language);
    return;
  }

  const { effects, reads, commands } = codeEffects(text, language, positional.slice(file ? 1 : 0));
  for (const path of reads) recordRead(path, "code", state, frame);
  for (const effect of effects) recordChange(effect, state, frame);
  for (const { command, folder } of commands) {
    const there = moveTo(state, folder);
    if (typeof command === "string") runShell(command, childState(there, []), perhaps(frame));
    else invoke(command, there, perhaps(frame));
  }
}

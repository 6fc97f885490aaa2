import type { Assignment, Command, Redirection } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import { invoke, MAX_DEPTH } from "./call.ts";
import { deeper, type Frame, record, unknownStream } from "./frame.ts";
import { contentOf } from "./output.ts";
import { assign, type Outcome, type State, statesOf, succeed, valuesOf } from "./state.ts";
import { expandHereDoc, expandText, expandWord, visitSubstitutions } from "./words.ts";

/** Follows one simple command: its words, redirections and assignments, then the program. */
export function runCommand(node: Command, state: State, outer: Frame): Outcome {
  const words = node.name ? [node.name, ...node.args] : [];
  const source = words
    .slice(0, 24)
    .map(({ text }) => text.slice(0, 160))
    .concat(node.redirects.slice(0, 4).map(redirectText))
    .join(" ");
  const plain = { ...outer, source };

  // `export A=1` and `local A=1` carry their assignments among the arguments.
  let declared = state;
  const argv = words.flatMap((word) => {
    if (word.type === "Word") return expandWord(word, state, plain);
    declared = runAssignment(word, declared, plain, node.name?.value === "export");
    return [];
  });
  const copyOf = argv[0] === "cat" && argv.length === 2 ? argv[1] : undefined;
  const frame = redirect(node.redirects, state, plain, copyOf);

  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  const start = assignments.reduce(
    (next, assignment) => runAssignment(assignment, next, plain, argv.length > 0),
    declared,
  );
  // `$(< file)` prints the file.
  if (argv.length === 0 && node.redirects.length > 0) frame.stdout.push(frame.stdin);
  const outcome = runFunction(argv, start, frame) ?? invoke(argv, start, frame);
  if (argv.length === 0 || assignments.length === 0) return outcome;

  // Assignments before a command last only as long as it does.
  const restore = (after: State): State =>
    after === start
      ? declared
      : assignments.reduce((next, { name }) => assign(next, name, valuesOf(state, name)), after);
  return { ok: outcome.ok.map(restore), failed: outcome.failed.map(restore) };
}

/** Records what the redirections write, and gives the frame with its new input and output. */
export function redirect(
  redirections: readonly Redirection[],
  state: State,
  frame: Frame,
  copyOf?: string,
): Frame {
  let { stdin, stdout } = frame;
  for (const redirection of redirections) {
    if (redirection.type === "HereDoc") {
      const text = expandHereDoc(redirection, state, frame);
      stdin = () => text;
    } else if (redirection.type === "HereString" && redirection.target) {
      const text = expandText(redirection.target, state, frame);
      stdin = () => `${text}\n`;
    } else if (redirection.target) {
      const { operator, descriptor } = redirection;
      const paths = expandWord(redirection.target, state, frame);
      if (operator === "<") stdin = contentOf(paths[0] ?? "", frame);
      if (operator === "<&") stdin = unknownStream;
      if (!operator.includes(">")) continue;
      if (!descriptor || (descriptor.type === "FileDescriptor" && descriptor.value === 1)) {
        stdout = [];
      }
      const source = frame.source || redirectText(redirection);
      for (const path of paths) {
        const isFile = !path.startsWith("/dev/") && !(operator === ">&" && /^\d*-?$/.test(path));
        if (isFile) record({ action: "write", path, copyOf }, state, { ...frame, source });
      }
    }
  }
  return { ...frame, stdin, stdout };
}

function redirectText(redirection: Redirection): string {
  const target = redirection.type === "HereDoc" ? redirection.delimiter : redirection.target;
  return `${redirection.operator} ${target?.text.slice(0, 160) ?? ""}`;
}

function runAssignment(node: Assignment, state: State, frame: Frame, exported: boolean): State {
  const { name, value, append, index } = node;
  const before = append ? valuesOf(state, name) : [];
  if (index || (append && !frame.trace.spend(before.length))) {
    visitSubstitutions(node, state, frame);
    return assign(state, name, [UNKNOWN], exported);
  }
  const values =
    value.type === "ArrayValue"
      ? before.concat(value.elements.flatMap((word) => expandWord(word, state, frame)))
      : [(before[0] ?? "") + expandText(value, state, frame)];
  return assign(state, name, values, exported);
}

function runFunction(argv: string[], state: State, frame: Frame): Outcome | undefined {
  const { trace } = frame;
  const defined = trace.functions.get(argv[0] ?? "");
  if (!defined) return undefined;
  const { node } = defined;
  if (frame.depth >= MAX_DEPTH || !trace.spend(node.end - node.pos)) {
    // Left for the last pass, which reads it once with unknown arguments.
    defined.called = false;
    return undefined;
  }
  defined.called = true;
  const after = statesOf(trace.callFunction(node, { ...state, positional: argv }, deeper(frame)));
  if (after.length === 0) return succeed(state);
  return succeed(...after.map((next) => ({ ...next, positional: state.positional })));
}

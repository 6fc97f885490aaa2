import { type Command, parse, type Redirect, type Redirection } from "unbash";
import { isKnown } from "../../base/marks.ts";
import type { Capture } from "../types.ts";
import { runAssignment } from "./assignments.ts";
import { invoke, MAX_DEPTH } from "./call.ts";
import { deeper, type Frame } from "./frame.ts";
import { type Outcome, statesOf, succeed } from "./outcome.ts";
import { giveUp } from "./record.ts";
import { redirect, redirectText } from "./redirections.ts";
import { assign, restore, type State, withArguments } from "./state.ts";
import { expandWord } from "./words.ts";

/** Follows one simple command: its words, redirections and assignments, then the program. */
export function runCommand(node: Command, state: State, outer: Frame): Outcome {
  const { trace } = outer;
  const capture: Capture = { to: "capture", readers: [] };
  const defaults = new Map<string, string>();
  const source = sourceOf(node);
  // In `sh -c "echo $A"`, the outer shell has put the value in.
  const expands = new Set(isKnown(source) ? [] : outer.expands);
  const plain = { ...outer, source, capture, defaults, expands };

  // `export A=1` and `local A=1` carry their assignments among the arguments.
  let declared = state;
  const argv = (node.name ? [node.name, ...node.args] : []).flatMap((word) => {
    if (word.type === "Word") return expandWord(word, state, plain);
    declared = runAssignment(word, declared, plain, exports(node));
    return [];
  });
  const copyOf = argv[0] === "cat" && argv.length === 2 ? argv[1] : undefined;
  const { frame, opened } = redirect(withZshClobbers(node), state, plain, copyOf);

  for (const [name, value] of defaults) declared = assign(declared, name, [value]);

  const assignments = node.prefix.filter((item) => item.type === "Assignment");
  const start = assignments.reduce(
    (next, assignment) => runAssignment(assignment, next, plain, argv.length > 0),
    declared,
  );
  // `$(< file)` prints the file.
  if (!node.name && frame.input !== outer.input && frame.output.to === "capture") argv.push("cat");
  const nth = trace.runs.length;
  const outcome = runFunction(argv, start, frame) ?? invoke(argv, start, frame);

  // The shell opens files and runs substitutions before there is a run to give them to.
  const run = trace.runs[nth];
  for (const step of opened) step.run = run;
  if (run) capture.readers.push(run);
  if (argv.length === 0 || assignments.length === 0) return outcome;

  // Assignments before a command last only as long as it does.
  const undo = (after: State): State =>
    after === start
      ? declared
      : assignments.reduce((next, { name }) => restore(next, name, state), after);
  return { ...outcome, ok: outcome.ok.map(undo), failed: outcome.failed.map(undo) };
}

/** To zsh, the usual shell on macOS, `>! file` overwrites that file. bash writes one named `!`. */
function withZshClobbers({ redirects, args }: Command): Redirection[] {
  return redirects.flatMap((node): Redirection[] => {
    const { operator, pos, end } = node;
    const written = node.type === "Redirect" && operator.endsWith(">") ? node.target : undefined;
    if (!written?.text.startsWith("!") || written.pos > pos + operator.length + 1) return [node];
    const joined = parse(`: ${written.text.slice(1)}`).commands[0]?.command;
    const words = joined?.type === "Command" ? joined.args : [];
    const target = words[0] ?? args.find((word) => word.pos >= end);
    return target?.type === "Word" ? [node, { ...node, target } as Redirect] : [node];
  });
}

function sourceOf({ name, args, redirects }: Command): string {
  const words = (name ? [name, ...args] : []).slice(0, 24).map(({ text }) => text.slice(0, 160));
  return [...words, ...redirects.slice(0, 4).map(redirectText)].join(" ");
}

function exports({ name, args }: Command): boolean {
  return name?.value === "export" || args.some(({ text }) => /^-[a-z]*x/i.test(text));
}

function runFunction(argv: string[], state: State, frame: Frame): Outcome | undefined {
  const { trace } = frame;
  const defined = trace.functions.get(argv[0] ?? "");
  if (!defined) return undefined;
  const { node } = defined;
  if (frame.depth >= MAX_DEPTH || !trace.spend(node.end - node.pos)) {
    // Left for the last pass, which reads it once with unknown arguments.
    giveUp(frame.depth >= MAX_DEPTH ? "depth" : "size", frame.source, trace);
    defined.called = false;
    return undefined;
  }
  defined.called = true;
  const start = withArguments(state, argv, [...(frame.expands ?? [])]);
  const after = statesOf(trace.walk(node.body, [start], deeper(frame)));
  if (after.length === 0) return succeed(state);
  return succeed(...after.map((next) => ({ ...next, positional: state.positional })));
}

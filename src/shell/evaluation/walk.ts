import type { AndOr, Case, If, Pipeline, Statement, TestCommand, TestExpression } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import type { Pipe } from "../types.ts";
import { finish, invoke } from "./call.ts";
import {
  type Frame,
  joinStreams,
  onlyAfter,
  perhaps,
  type ShellNode,
  type Stream,
  sizeOf,
  unknownInput,
} from "./frame.ts";
import { walkArithmeticFor, walkFor, walkWhile } from "./loops.ts";
import {
  both,
  combine,
  either,
  fewer,
  MAX_STATES,
  type Outcome,
  onFailure,
  onSuccess,
  statesOf,
  succeed,
} from "./outcome.ts";
import { redirect } from "./redirections.ts";
import { runCommand } from "./simple-command.ts";
import { merge, type State } from "./state.ts";
import { expandText, visitSubstitutions } from "./words.ts";

/** Follows a node from each state that the shell may be in. Every branch counts as taken. */
export function walk(node: ShellNode, from: State[], frame: Frame): Outcome {
  const [first, ...others] = new Set(from);
  if (!first) return succeed();
  if (others.length === 0) return walkFrom(node, first, frame);
  const apart = others.length < MAX_STATES && frame.trace.spend(others.length * sizeOf(node));
  if (!apart) return walkFrom(node, merge(first, others), frame);
  return combine([first, ...others].map((state) => walkFrom(node, state, perhaps(frame))));
}

/** Follows a node in a shell of its own, and gives what it prints. */
export function subshell(
  node: ShellNode,
  state: State,
  frame: Frame,
): { text: Stream } & Pick<Outcome, "shows"> {
  const inner = { ...frame, printed: [] };
  const { exits } = frame.trace;
  const outcome = walkFrom(node, state, inner);
  finish(outcome, state, inner);
  // An exit in there ends only that shell.
  const shows = frame.trace.exits === exits ? outcome.shows : undefined;
  frame.trace.exits = exits;
  return { text: joinStreams(inner.printed), shows };
}

function walkFrom(node: ShellNode, state: State, frame: Frame): Outcome {
  switch (node.type) {
    case "Script":
      if (node.errors?.length) frame.trace.unparsed = true;
      return walkList(node.commands, state, frame);
    case "CompoundList":
      return walkList(node.commands, state, frame);
    case "Statement":
      if (!node.background) return walkFrom(node.command, state, frame);
      return { ...walkApart(node.command, state, frame), shows: undefined };
    case "Command":
      return runCommand(node, state, frame);
    case "Redirected":
      return walkFrom(
        node.command,
        state,
        redirect(node.redirects, state, { ...frame, source: "" }).frame,
      );
    case "AndOr":
      return walkAndOr(node, state, frame);
    case "Pipeline":
      return walkPipeline(node, state, frame);
    case "Subshell":
    case "Coproc":
      return walkApart(node.body, state, frame);
    case "BraceGroup":
      return walkFrom(node.body, state, frame);
    case "If":
      return walkIf(node, state, frame);
    case "For":
    case "Select":
      return walkFor(node, state, frame);
    case "While":
      return walkWhile(node, state, frame);
    case "ArithmeticFor":
      return walkArithmeticFor(node, state, frame);
    case "Case":
      return walkCase(node, state, frame);
    case "Function":
      frame.trace.functions.set(node.name.value, { node, state, called: false });
      return succeed(state);
    case "TestCommand":
      return walkTest(node, state, frame);
    case "ArithmeticCommand":
      visitSubstitutions(node, state, frame);
      return { ok: [state], failed: [state] };
  }
}

function walkApart(node: ShellNode, state: State, frame: Frame): Outcome {
  const { text, shows } = subshell(node, state, frame);
  frame.printed.push(text);
  return { ...succeed(state), shows };
}

function walkList(statements: readonly Statement[], state: State, outer: Frame): Outcome {
  let frame = outer;
  let outcome = succeed(state);
  let states = [state];
  for (const statement of statements) {
    const { exits } = frame.trace;
    outcome = walk(statement, states, frame);
    const mayExit = frame.trace.exits > exits;
    if (goesOnOnlyIfWell(statement, states, mayExit)) frame = onlyAfter("success", outcome, frame);
    else if (mayExit) frame = perhaps(frame);
    // What follows an `exit` is still read, in case the exit was misjudged.
    if (statesOf(outcome).length > 0) states = statesOf(outcome);
    else for (const ended of states) finish(succeed(ended), state, frame);
  }
  return outcome;
}

/** Under `set -e`, and after `a || exit`, what follows a statement runs only if it succeeds. */
function goesOnOnlyIfWell({ command }: Statement, states: State[], mayExit: boolean): boolean {
  if (command.type === "AndOr") return mayExit && command.operators.at(-1) === "||";
  return states.every(({ stopsOnError }) => stopsOnError);
}

function walkAndOr({ commands, operators }: AndOr, state: State, frame: Frame): Outcome {
  let outcome = succeed(state);
  commands.forEach((command, index) => {
    const isOr = operators[index - 1] === "||";
    const from = isOr ? onFailure(outcome) : onSuccess(outcome);
    const within = index === 0 ? frame : onlyAfter(isOr ? "failure" : "success", outcome, frame);
    const next = walk(command, from.length > 0 ? from : [state], within);
    if (index === 0) outcome = next;
    else outcome = isOr ? either(outcome, next) : both(outcome, next);
  });
  return outcome;
}

function walkPipeline({ commands, prefixes }: Pipeline, state: State, frame: Frame): Outcome {
  const [only] = commands;
  if (only && commands.length === 1) {
    const outcome = walkFrom(only, state, frame);
    const negated = prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
    return negated ? { ok: outcome.failed, failed: outcome.ok } : outcome;
  }
  let { input } = frame;
  for (const command of commands.slice(0, -1)) {
    const pipe: Pipe = { to: "pipe", writers: [], readers: [] };
    const { text } = subshell(command, state, { ...frame, input, output: pipe });
    input = { text, pipe };
  }
  const last = commands.at(-1);
  const outcome = last ? walkApart(last, state, { ...frame, input }) : succeed(state);
  return prefixes.length > 0 ? succeed(state) : outcome;
}

function walkIf(node: If, state: State, outer: Frame): Outcome {
  let frame = outer;
  const outcomes: Outcome[] = [];
  let remaining = [state];
  for (const { clause, then } of [node, ...node.elif]) {
    const walked = walk(clause, remaining, frame);
    const tested = statesOf(walked).length > 0 ? walked : succeed(state);
    outcomes.push(walk(then, onSuccess(tested), onlyAfter("success", walked, frame)));
    frame = onlyAfter("failure", walked, frame);
    remaining = onFailure(tested);
  }
  outcomes.push(node.else ? walk(node.else, remaining, frame) : succeed(...remaining));
  return succeed(...fewer(statesOf(combine(outcomes))));
}

function walkCase({ word, items }: Case, state: State, frame: Frame): Outcome {
  for (const part of [word, ...items.flatMap((item) => item.pattern)]) {
    visitSubstitutions(part, state, frame);
  }
  const outcomes = items.map(({ body }) => walkFrom(body, state, perhaps(frame)));
  return { ...combine([succeed(state), ...outcomes]), shows: undefined };
}

/** Reads `[[ … ]]` as the `test` command that it resembles. */
function walkTest(node: TestCommand, state: State, frame: Frame): Outcome {
  const wordsOf = (test: TestExpression): string[] => {
    if (test.type === "TestNot") return ["!", ...wordsOf(test.operand)];
    if (test.type === "TestUnary") return [test.operator, expandText(test.operand, state, frame)];
    if (test.type === "TestLogical") return test.operands.flatMap(wordsOf);
    visitSubstitutions(test, state, frame);
    return [UNKNOWN];
  };
  return invoke(["test", ...wordsOf(node.expression)], state, { ...frame, input: unknownInput });
}

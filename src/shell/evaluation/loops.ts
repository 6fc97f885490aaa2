import type { ArithmeticFor, CompoundList, For, Select, While } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import type { Capture } from "../types.ts";
import { type Frame, perhaps, sizeOf } from "./frame.ts";
import { type Outcome, statesOf, succeed } from "./outcome.ts";
import { linesOf, runForEach } from "./runners/repeaters.ts";
import { assign, originsOf, type State, valuesOf } from "./state.ts";
import { expandWord, visitSubstitutions } from "./words.ts";

export function walkFor(
  { name, wordlist, body }: For | Select,
  state: State,
  frame: Frame,
): Outcome {
  const expands = new Set(wordlist ? [] : originsOf(state, "@"));
  const capture: Capture = { to: "capture", variable: name.value, readers: [] };
  const listed = wordlist?.flatMap((word) =>
    expandWord(word, state, { ...frame, expands, capture }),
  );
  const values = new Set(listed ?? valuesOf(state, "@"));
  let states = [state];
  for (const value of values.size > 0 ? values : [UNKNOWN]) {
    const affordable = values.size === 1 || frame.trace.spend(sizeOf(body));
    const entered = states.map((before) =>
      assign(before, name.value, [affordable ? value : UNKNOWN], { origins: [...expands] }),
    );
    const after = statesOf(frame.trace.walk(body, entered, perhaps(frame)));
    if (after.length > 0) states = after;
    if (!affordable) break;
  }
  return succeed(...states);
}

export function walkArithmeticFor(node: ArithmeticFor, state: State, frame: Frame): Outcome {
  for (const part of [node.initialize, node.test, node.update]) {
    if (part) visitSubstitutions(part, state, frame);
  }
  return succeed(state, ...statesOf(frame.trace.walk(node.body, [state], perhaps(frame))));
}

/** One round stands for all, except that `while read` takes each line that is known. */
export function walkWhile(node: While, state: State, frame: Frame): Outcome {
  const { trace } = frame;
  const round = (within: Frame): Outcome => {
    const tested = statesOf(trace.walk(node.clause, [state], within));
    return succeed(...tested, ...statesOf(trace.walk(node.body, tested, perhaps(within))));
  };
  if (!startsWithRead(node.clause)) return round(frame);

  let outcome: Outcome | undefined;
  const roundWith = (line: string, within: Frame): void => {
    const next = round({ ...within, input: { ...frame.input, text: () => `${line}\n` } });
    outcome ??= next;
  };
  runForEach([UNKNOWN], () => linesOf(frame.input.text()), roundWith, frame, sizeOf(node));
  return outcome ?? succeed(state);
}

function startsWithRead({ commands: [first] }: CompoundList): boolean {
  const command = first?.command.type === "AndOr" ? first.command.commands[0] : first?.command;
  return command?.type === "Command" && command.name?.value === "read";
}

import { parse } from "unbash";
import { UNKNOWN } from "../../base/marks.ts";
import { forwardSlashes } from "../../base/paths.ts";
import type { Analysis, Dialect, Start } from "../types.ts";
import { finish, MAX_DEPTH } from "./call.ts";
import { type Frame, perhaps, type Trace, unknownInput, unknownStream } from "./frame.ts";
import { type Outcome, succeed } from "./outcome.ts";
import { runPowerShell } from "./powershell/run.ts";
import { giveUp } from "./record.ts";
import { scan } from "./scan.ts";
import { initialState, type State } from "./state.ts";
import { subshell, walk } from "./walk.ts";

const BASE_BUDGET = 400_000;
const BUDGET_PER_CHARACTER = 4;
const MAX_FILES = 200_000;

/** Works out which commands a line would run and which paths they would change. Runs nothing. */
export function analyse(command: string, start: Start, dialect: Dialect = "posix"): Analysis {
  let budget = BASE_BUDGET + BUDGET_PER_CHARACTER * command.length;
  const trace: Trace = {
    runs: [],
    changes: [],
    reads: [],
    gaveUp: [],
    writes: [],
    steps: 0,
    exits: 0,
    filesLeft: MAX_FILES,
    disk: start.disk,
    functions: new Map(),
    pipes: new Map(),
    madeFolder: false,
    unparsed: false,
    spend(cost) {
      budget -= cost;
      if (budget < 0) giveUp("size", trace.runs.at(-1)?.source ?? command, trace);
      return budget >= 0;
    },
    evaluate,
    capture(script, state, frame) {
      const output = frame.capture ?? { to: "capture", readers: [] };
      return script
        ? subshell(script, state, { ...frame, output, capture: undefined, expands: undefined }).text
        : unknownStream;
    },
    walk,
  };
  const state = initialState(forwardSlashes(start.cwd), start.env);
  const frame: Frame = {
    trace,
    input: unknownInput,
    output: { to: "conversation" },
    printed: [],
    depth: 0,
    source: "",
    certain: true,
  };
  try {
    const outcome = evaluate(command, state, frame, dialect);
    trace.endsIn = outcome.ok[0]?.cwd;
    finish(outcome, state, frame);
    readUncalledFunctions(perhaps(frame));
  } catch (error) {
    // Nesting within each limit can still add up to more than the stack holds.
    if (!(error instanceof RangeError)) throw error;
    giveUp("depth", command, trace);
    scan(command, state, { ...frame, depth: MAX_DEPTH + 1 });
  }
  const { runs, changes, reads, gaveUp, endsIn } = trace;
  return { runs, changes, reads, gaveUp, endsIn };
}

function evaluate(text: string, state: State, frame: Frame, dialect: Dialect = "posix"): Outcome {
  const { trace } = frame;
  // Past the budget one short level is still followed, so `sh -c` late in a long command is seen.
  const affordable = trace.spend(text.length) || frame.depth <= 2;
  if (frame.depth > MAX_DEPTH || !affordable) {
    giveUp(affordable ? "depth" : "size", text, trace);
    scan(text, state, { ...frame, depth: MAX_DEPTH + 1 });
    return succeed(state);
  }
  if (dialect === "powershell") return succeed(runPowerShell(text, state, frame));
  const outerUnparsed = trace.unparsed;
  trace.unparsed = false;
  const outcome = walk(parse(text), [state], frame);
  if (trace.unparsed) {
    giveUp("syntax", text, trace);
    scan(text, state, frame);
  }
  trace.unparsed = outerUnparsed;
  return outcome;
}

/** A function may be exported and called where the analysis cannot see. */
function readUncalledFunctions(frame: Frame): void {
  for (const { node, state, called } of frame.trace.functions.values()) {
    if (!called) walk(node.body, [{ ...state, positional: [UNKNOWN, UNKNOWN] }], frame);
  }
}

import type { Prompt, RecipeAnswer, Stop } from "../../src/api.ts";
import { excerpt, plural } from "../../src/base/index.ts";

// Every decision, from what the session remembers and what is so now. Nothing here has an effect.

/** What one session has seen of one tree. Trees and failures are hashes. */
export interface Memory {
  /** A turn is over once a stop was let through with nothing left to test. */
  turn?: "running" | "waiting" | "over";
  /** The tree at the first prompt since a turn was over. */
  atPrompt?: string | undefined;
  /** The tree after the tests last ran. */
  tested?: string | undefined;
  /** Stops blocked in a row. */
  blocks: number;
  /** How the tests failed when they last ran. */
  failure?: string | undefined;
  /** A failure that the agent is not sent back for again. */
  letGo?: string | undefined;
}

/** Outside git, or with nowhere to keep notes, no change can be told. */
export type Tree = string | undefined;

export type TestResult =
  | { kind: "passed" }
  | { kind: "cannot-run"; cause: string }
  | { kind: "failed"; failure: string; report: string };

export interface NextStep {
  memory: Memory;
  answer?: RecipeAnswer;
}

const ORDER = "Tests are failing. Fix them before you finish.";

export function atPrompt(memory: Memory, { text }: Prompt, tree: Tree): Memory {
  // Some agents send a block's reason, or the end of background work, as a prompt. The count goes on.
  const isOwnOrder = memory.blocks > 0 && text?.includes(ORDER);
  if (isOwnOrder || memory.turn === "waiting") return { ...memory, turn: "running" };
  // The last turn was interrupted, and its edits are still to be tested.
  if (memory.turn === "running") return { ...memory, blocks: 0 };
  return { ...memory, turn: "running", atPrompt: tree, blocks: 0, letGo: memory.failure };
}

/** Nothing if the tests have to run first. */
export function beforeTests(memory: Memory, stop: Stop, tree: Tree): NextStep | undefined {
  const wasSentBack = memory.blocks > 0;
  const isUnchanged = tree !== undefined && (tree === memory.tested || tree === memory.atPrompt);
  if (stop.interrupted) return { memory: { ...memory, blocks: 0 } };
  if (stop.busy) return { memory: { ...memory, turn: "waiting" } };
  if (isUnchanged && !wasSentBack) return endTurn(memory);
  if (stop.planning) return { memory };
  if (tree === undefined) return wasSentBack || stop.continuing ? endTurn(memory) : undefined;
  if (tree !== memory.tested) return undefined;
  return letGo(
    memory,
    ", unless the fix was outside the tree: no file changed after the block, so they were not run again",
  );
}

/** `tree` is from after the run, so that files which the tests write do not count as a change. */
export function afterTests(
  before: Memory,
  result: TestResult,
  tree: Tree,
  maxBlocks: number,
): NextStep {
  const memory = { ...before, tested: tree };
  if (result.kind === "passed") return endTurn({ ...memory, failure: undefined, letGo: undefined });
  if (result.kind === "cannot-run") {
    return endTurn(memory, `the tests cannot run: ${excerpt(result.cause, 200)}`);
  }
  const failing = { ...memory, failure: result.failure };
  const { blocks } = memory;
  if (result.failure === memory.letGo) return letGo(failing, " in the same way as before");
  if (blocks >= maxBlocks) {
    return letGo(failing, blocks > 0 ? ` after ${plural(blocks, "attempt")} to fix them` : "");
  }
  return {
    memory: { ...failing, turn: "running", blocks: blocks + 1 },
    answer: { keepGoing: `${ORDER} ${result.report}` },
  };
}

function letGo(memory: Memory, detail: string): NextStep {
  return endTurn({ ...memory, letGo: memory.failure }, `the tests still fail${detail}`);
}

function endTurn(memory: Memory, news?: string): NextStep {
  return {
    memory: { ...memory, turn: "over", blocks: 0 },
    ...(news && { answer: { notice: `tests-on-stop: ${news}.` } }),
  };
}

import type { Prompt, RecipeAnswer, Stop } from "../../src/api.ts";
import { plural } from "../../src/base/index.ts";

// Every decision, from what the session remembers and what is so now. Nothing here has an effect.

export const WHOLE_TREE = "";

/** Of each suite's files by its id, and of the whole tree. */
export type Hashes = Record<string, string | undefined>;

/** What one session has seen of one tree. */
export interface Memory {
  /** A turn is over once a stop was let through with nothing left to test. */
  turn?: "running" | "waiting" | "over";
  /** A stop has waited for the work that is now in the background. */
  hasWaited?: boolean;
  /** The tree at the first prompt since a turn was over. */
  atPrompt?: string | undefined;
  /** The tree after the tests last ran. */
  tested?: string | undefined;
  /** The tree at which the agent was asked to run the tests itself. */
  asked?: string | undefined;
  /** Each suite's files when there was last no need to run it. */
  settled?: Hashes | undefined;
  /** Stops blocked in a row. */
  blocks: number;
  /** The failure that the agent was last sent back for. */
  failure?: Failure | undefined;
  /** The agent's own last run of each suite, with the hash of its files by then. */
  ownRuns?: Record<string, { hash: string | undefined; result: TestResult }>;
}

interface Failure {
  suite: string;
  /** Of the output's lines that are about the failure. */
  hash: string;
}

export type TestResult =
  | { kind: "passed" }
  /** The user must hear of it, and the agent can do nothing about it. */
  | { kind: "no-verdict"; why: string }
  | { kind: "failed"; hash: string; report: string };

/** What came of the suites that were due. */
export interface Round {
  /** The first new failure, which ended the round. */
  failed?: Failure & { report: string };
  news: string[];
}

export interface NextStep {
  memory: Memory;
  answer?: RecipeAnswer;
  /** The agent is not sent back for this failure again, in any session. */
  letGo?: Failure | undefined;
}

const FIX_THEM = "Tests are failing. Fix them before you finish.";
const RUN_THEM = "Run the tests before you finish, and fix what fails.";

export function atPrompt(memory: Memory, { text }: Prompt, hashes: Hashes | undefined): Memory {
  // Some agents send a block's reason, or the end of background work, as a prompt. The count goes on.
  const isOwnOrder =
    memory.blocks > 0 && [FIX_THEM, RUN_THEM].some((order) => text.includes(order));
  if (isOwnOrder || memory.turn === "waiting") return { ...memory, turn: "running" };
  // The last turn was interrupted, and its edits are still to be tested.
  if (memory.turn === "running") return { ...memory, blocks: 0 };
  return { ...memory, turn: "running", atPrompt: hashes?.[WHOLE_TREE], settled: hashes, blocks: 0 };
}

/** Nothing if the tests have to run first. Outside git there is no `tree`, and no change can be told. */
export function beforeTests(
  memory: Memory,
  stop: Stop,
  tree: string | undefined,
): NextStep | undefined {
  const wasSentBack = memory.blocks > 0;
  const isUnchanged = tree !== undefined && (tree === memory.tested || tree === memory.atPrompt);
  if (stop.interrupted) return { memory: { ...memory, blocks: 0 } };

  if (stop.busy && !memory.hasWaited)
    return { memory: { ...memory, turn: "waiting", hasWaited: true } };
  if (isUnchanged && !wasSentBack) return endTurn(memory);
  if (stop.planning) return { memory };
  if (tree === undefined) {
    return wasSentBack || stop.continuing
      ? { ...endTurn(memory), letGo: memory.failure }
      : undefined;
  }
  if (tree !== memory.tested) return undefined;
  return letGo(
    memory,
    ", unless the fix was outside the tree: no file changed after the block, so they were not run again",
  );
}

/** For a sandbox that hooks cannot enter. `orders` name each command and its folder. */
export function askToRun(
  memory: Memory,
  orders: string[],
  tree: string | undefined,
  maxBlocks: number,
): NextStep {
  const list = orders.join(", then ");
  if ((memory.blocks > 0 && memory.asked === tree) || memory.blocks >= maxBlocks) {
    return endTurn({ ...memory, tested: tree }, [
      `the agent has not run ${list} since its last change`,
    ]);
  }
  return {
    memory: { ...memory, turn: "running", asked: tree, blocks: memory.blocks + 1 },
    answer: { keepGoing: `${RUN_THEM} Run each exactly so, by itself and with no pipe: ${list}.` },
  };
}

/** `tree` is from after the run, so that files which the tests write do not count as a change. */
export function afterTests(
  before: Memory,
  { failed, news }: Round,
  tree: string | undefined,
  maxBlocks: number,
): NextStep {
  const memory = {
    ...before,
    tested: tree,
    failure: failed && { suite: failed.suite, hash: failed.hash },
  };
  const { blocks } = memory;
  if (!failed) return endTurn(memory, news);
  if (blocks >= maxBlocks) {
    return letGo(memory, blocks > 0 ? ` after ${plural(blocks, "attempt")} to fix them` : "", news);
  }
  return {
    memory: { ...memory, turn: "running", blocks: blocks + 1 },
    answer: { keepGoing: `${FIX_THEM} ${failed.report}`, notice: noticeOf(news) },
  };
}

function letGo(memory: Memory, detail: string, news: string[] = []): NextStep {
  return { ...endTurn(memory, [...news, `the tests still fail${detail}`]), letGo: memory.failure };
}

function endTurn(memory: Memory, news: string[] = []): NextStep {
  return { memory: { ...memory, turn: "over", blocks: 0 }, answer: { notice: noticeOf(news) } };
}

function noticeOf(news: string[]): string | undefined {
  return news.map((line) => `tests-on-stop: ${line}.`).join("\n") || undefined;
}

import type { Context } from "../../src/api.ts";
import { defineRecipe } from "../../src/api.ts";
import { findGitTree, stringsIn } from "../../src/base/index.ts";
import {
  afterTests,
  atPrompt,
  beforeTests,
  type Memory,
  type NextStep,
  type Tree,
} from "./decide.ts";
import { fingerprint } from "./fingerprint.ts";
import { openNotes } from "./notes.ts";
import { resultOf } from "./result.ts";
import { runTests } from "./run-tests.ts";
import { findTestCommand } from "./test-command.ts";

// Time for the hook to end the tests and report, before the agent ends the hook.
const MARGIN = 20;

export default defineRecipe({
  name: "tests-on-stop",
  summary: "Keeps the agent working until tests pass",
  scope: "project",
  options: {
    command: { type: "text", default: "", summary: "The test command, if not the project's own" },
    maxBlocks: {
      type: "integer",
      default: 3,
      min: 0,
      max: 100,
      summary: "Blocks in a row before it lets the agent stop",
    },
    timeout: {
      type: "integer",
      default: 280,
      min: 1,
      max: 7200,
      summary: "Seconds before the tests are ended and count as failed",
    },
  },

  survey: async (root) => stringsIn(await findTestCommand(root)),
  timeouts: ({ timeout }) => ({ stop: Math.max(300, timeout + MARGIN) }),
  async obstacle(root, { command }) {
    if (command || (await findTestCommand(root))) return undefined;
    return {
      problem: "this project has no test command",
      fix: 'Add a test script, or run: hookkit add tests-on-stop --set command="make test"',
    };
  },

  prompt(prompt, context) {
    const notes = openNotes(prompt.session, context);
    notes?.save(atPrompt(notes.memory, prompt, treeOf(context)));
    return undefined;
  },

  async stop(stop, context) {
    const notes = openNotes(stop.session, context);
    const memory = notes?.memory ?? { blocks: 0 };
    const decision =
      beforeTests(memory, stop, notes && treeOf(context)) ?? (await test(memory, context));
    notes?.save(decision.memory);
    return decision.answer;
  },
});

function treeOf({ root, env }: Pick<Context, "root" | "env">): Tree {
  const tree = findGitTree(root);
  return tree && fingerprint(tree, env);
}

async function test(
  memory: Memory,
  context: Omit<Context, "options"> & {
    options: { command: string; timeout: number; maxBlocks: number };
  },
): Promise<NextStep> {
  const { options, env } = context;
  const root = context.root;
  const command = options.command || (await findTestCommand(root));
  if (!command) return { memory: { ...memory, turn: "over", blocks: 0 } };
  const job = { command, root, seconds: options.timeout };
  const run = await runTests(job, env);
  // Before the output is cut, which could cut a secret in two.
  const result = resultOf(job, {
    ...run,
    lines: context.secrets.hide(run.lines.join("\n")).split("\n"),
  });
  return afterTests(memory, result, treeOf(context), options.maxBlocks);
}

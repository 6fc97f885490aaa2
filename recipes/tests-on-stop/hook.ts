import { type Context, defineHook } from "../../src/api.ts";
import { findGitTree } from "../../src/base/index.ts";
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
import { testsOnStop } from "./recipe.ts";
import { resultOf } from "./result.ts";
import { runTests } from "./run-tests.ts";
import { findTestCommand } from "./test-command.ts";

export default defineHook(testsOnStop, {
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

function treeOf({ root, env }: Context): Tree {
  const tree = findGitTree(root());
  return tree && fingerprint(tree, env);
}

async function test(
  memory: Memory,
  context: Context<typeof testsOnStop.options>,
): Promise<NextStep> {
  const { options, env } = context;
  const root = context.root();
  const command = options.command || (await findTestCommand(root));
  if (!command) return { memory: { ...memory, turn: "over", blocks: 0 } };
  const job = { command, root, seconds: options.timeout };
  const result = resultOf(job, await runTests(job, env));
  return afterTests(memory, result, treeOf(context), options.maxBlocks);
}

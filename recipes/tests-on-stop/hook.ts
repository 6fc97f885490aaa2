import {
  type Answers,
  type Context,
  defineHook,
  excerpt,
  findGitTree,
  plural,
  type Stop,
} from "../../src/runtime/index.ts";
import { fingerprint } from "./fingerprint.ts";
import { memoryOf } from "./memory.ts";
import { testsOnStop } from "./recipe.ts";
import { runTests } from "./run-tests.ts";
import { findTestCommand } from "./test-command.ts";

const PYTEST_FOUND_NO_TESTS = 5;
const NOT_FOUND = 127;

type Own = Context<typeof testsOnStop.options>;

export default defineHook(testsOnStop, {
  prompt({ session = "" }, context) {
    const { saved, save } = memoryOf(session, context);
    save({ ...saved, atPrompt: snapshotOf(context.root()), blocks: 0 });
    return undefined;
  },
  stop: (event, context) => (event.planning ? undefined : testBeforeStop(event, context)),
});

function snapshotOf(root: string): string | undefined {
  const tree = findGitTree(root);
  return tree && fingerprint(tree.root);
}

async function testBeforeStop(event: Stop, context: Own): Promise<Answers["stop"] | undefined> {
  const { options } = context;
  const root = context.root();
  const { saved, save } = memoryOf(event.session ?? "", context);

  const tree = snapshotOf(root);
  if (tree === undefined) {
    if (event.continuing) return undefined;
  } else if (saved.blocks > 0 && tree === saved.tested) {
    save({ ...saved, blocks: 0 });
    return report(
      "the tests still fail, unless the fix was outside the tree: no file changed after the block, so they were not run again",
    );
  } else if (saved.blocks === 0 && (tree === saved.tested || tree === saved.atPrompt)) {
    return undefined;
  }

  const command = options.command || (await findTestCommand(root));
  if (!command) return undefined;
  const { exitCode, timedOut, tail } = await runTests(command, root, options.timeout);
  const [program] = command.split(" ");
  if (exitCode === NOT_FOUND && /not found$/.test(tail) && tail.includes(` ${program}: `)) {
    save({ ...saved, tested: tree, blocks: 0 });
    return report(`the tests cannot run: ${excerpt(tail, 200)}`);
  }
  const foundNone = exitCode === PYTEST_FOUND_NO_TESTS && command.endsWith("pytest");
  const failed = timedOut || (exitCode !== 0 && !foundNone);
  const blocking = failed && saved.blocks < options.maxBlocks;
  // Noted after the run, so that files which the tests write do not count as a change.
  save({ ...saved, tested: snapshotOf(root), blocks: blocking && tree ? saved.blocks + 1 : 0 });
  if (!failed) return undefined;
  if (!blocking) {
    const attempts = ` after ${plural(saved.blocks, "attempt")} to fix them`;
    return report(`the tests still fail${saved.blocks > 0 ? attempts : ""}`);
  }

  const ending = timedOut ? `timed out after ${options.timeout} s` : "failed";
  const heading = `Tests are failing. Fix them before you finish. \`${excerpt(command, 200)}\` ${ending}:`;
  return {
    kind: "keep-going",
    text: `${heading}\n${tail || `(exit ${exitCode}, with no output)`}`,
  };
}

function report(news: string): Answers["stop"] {
  return { kind: "tell-user", text: `tests-on-stop: ${news}.` };
}

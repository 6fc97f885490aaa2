import { findGitTree } from "../../src/base/git-tree.ts";
import { excerpt, plural } from "../../src/base/text.ts";
import type { Answer } from "../../src/runtime/event.ts";
import { runHook } from "../../src/runtime/hook.ts";
import { fingerprint } from "./fingerprint.ts";
import { memoryOf } from "./memory.ts";
import { testsOnStop } from "./recipe.ts";
import { runTests } from "./run-tests.ts";
import { findTestCommand } from "./test-command.ts";

const PYTEST_FOUND_NO_TESTS = 5;
const NOT_FOUND = 127;

runHook(testsOnStop, async ({ event, options, root: findRoot }) => {
  const root = findRoot();
  const gitRoot = findGitTree(root)?.root;
  const snapshot = (): string | undefined => gitRoot && fingerprint(gitRoot);
  const { saved, save } = memoryOf(event.session ?? "", root);
  if (event.prompted) {
    save({ ...saved, atPrompt: snapshot(), blocks: 0 });
    return undefined;
  }
  if (event.planning) return undefined;

  const tree = snapshot();
  if (tree === undefined) {
    if (event.continuing) return undefined;
  } else if (saved.blocks > 0 && tree === saved.tested) {
    save({ ...saved, blocks: 0 });
    return tellUser(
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
    return tellUser(`the tests cannot run: ${excerpt(tail, 200)}`);
  }
  const foundNone = exitCode === PYTEST_FOUND_NO_TESTS && command.endsWith("pytest");
  const failed = timedOut || (exitCode !== 0 && !foundNone);
  const blocking = failed && saved.blocks < options.maxBlocks;
  // Noted after the run, so that files which the tests write do not count as a change.
  save({ ...saved, tested: snapshot(), blocks: blocking && tree ? saved.blocks + 1 : 0 });
  if (!failed) return undefined;
  if (!blocking) {
    const attempts = ` after ${plural(saved.blocks, "attempt")} to fix them`;
    return tellUser(`the tests still fail${saved.blocks > 0 ? attempts : ""}`);
  }

  const ending = timedOut ? `timed out after ${options.timeout} s` : "failed";
  const heading = `Tests are failing. Fix them before you finish. \`${excerpt(command, 200)}\` ${ending}:`;
  return {
    kind: "keep-going",
    text: `${heading}\n${tail || `(exit ${exitCode}, with no output)`}`,
  };
});

function tellUser(news: string): Answer {
  return { kind: "tell-user", text: `tests-on-stop: ${news}.` };
}

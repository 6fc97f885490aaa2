import { join } from "node:path";
import type { ShellCall } from "../../src/api.ts";
import { defineRecipe, quoted, sandboxNotice } from "../../src/api.ts";
import { findGitTree, isSamePath, kindOf } from "../../src/base/index.ts";
import type { Hashes, Memory, NextStep, Round, TestResult } from "./decide.ts";
import { afterTests, askToRun, atPrompt, beforeTests, WHOLE_TREE } from "./decide.ts";
import { knownFailures, openNotes } from "./notes.ts";
import type { TestsContext } from "./options.ts";
import { OPTIONS } from "./options.ts";
import { resultOf } from "./result.ts";
import { runTests } from "./run-tests.ts";
import type { Suite } from "./suites.ts";
import { hashesOf, ruleProblem, suitesOf } from "./suites.ts";
import { proposeRules } from "./survey.ts";
import { findTestCommand } from "./test-command.ts";

/** Seconds for the hook to end the tests and report, before the agent ends the hook. */
const MARGIN = 20;

export default defineRecipe({
  name: "tests-on-stop",
  summary: "Keeps the agent working until tests pass",
  scope: "project",
  options: OPTIONS,
  checks: { run: ruleProblem },
  survey: proposeRules,
  on: (_options, wire) => ({
    stop: true,
    prompt: true,
    ...(wire?.hasClosedSandbox && { after: ["shell"], failuresToo: true }),
  }),
  timeouts: ({ timeout }) => ({ stop: Math.max(300, timeout + MARGIN) }),

  async obstacle(root, { command, run }) {
    if (command || run.length > 0 || (await findTestCommand(root))) return undefined;
    return {
      problem: "this project has no test command",
      fix: 'Add a test script, or run: hookkit add tests-on-stop --set command="make test"',
    };
  },

  async prompt(prompt, given) {
    const context = inOwnProject(given);
    const notes = openNotes(prompt.session, context);
    notes?.save(atPrompt(notes.memory, prompt, hashesOf(await suitesOf(context), context)));
    return undefined;
  },

  after: { shell: (call, context) => noteOwnRun(call, inOwnProject(context)) },

  async stop(stop, given) {
    const context = inOwnProject(given);
    const notes = openNotes(stop.session, context);
    const memory: Memory = { blocks: 0, ...notes?.memory, ...(!stop.busy && { hasWaited: false }) };
    const suites = await suitesOf(context);
    const hashes = notes && hashesOf(suites, context);
    const step =
      beforeTests(memory, stop, hashes?.[WHOLE_TREE]) ??
      (await test(memory, suites, hashes, context));
    notes?.save(step.memory);
    if (step.letGo) knownFailures(context).set(step.letGo.suite, step.letGo.hash);
    return step.answer;
  },
});

/** The agent may have gone to another repository, whose scripts nobody has asked to run. */
function inOwnProject(context: TestsContext): TestsContext {
  const [here, own] = [context.root, context.project].map((root) => findGitTree(root));
  const isWorktree =
    here && own && here.root !== own.root && isSamePath(here.commonDir, own.commonDir);
  return isWorktree ? context : { ...context, root: context.project };
}

async function test(
  memory: Memory,
  suites: Suite[],
  hashes: Hashes | undefined,
  context: TestsContext,
): Promise<NextStep> {
  const { options, root } = context;
  const due = suites.filter(
    ({ id, folder }) =>
      kindOf(join(root, folder)) && (!hashes || hashes[id] !== memory.settled?.[id]),
  );
  const sandbox = due.length > 0 ? context.sandbox() : undefined;
  const isClosed = sandbox !== undefined && !sandbox.wrap;
  if (isClosed && !context.wire.hasClosedSandbox) {
    return {
      memory: { ...memory, turn: "over" },
      answer: { notice: sandboxNotice("tests-on-stop", context) },
    };
  }
  const ownRun = ({ id }: Suite): TestResult | undefined => {
    const run = isClosed ? memory.ownRuns?.[id] : undefined;
    return run?.hash === hashes?.[id] ? run?.result : undefined;
  };

  const known = knownFailures(context);
  const deadline = Date.now() + options.timeout * 1000;
  const round: Round = { news: [] };
  const done: string[] = [];
  for (const suite of due) {
    if (isClosed && !ownRun(suite)) {
      const orders = due
        .filter((each) => !ownRun(each))
        .map(({ command, folder }) => `\`${command}\` in ${join(root, folder)}`);
      return askToRun(memory, orders, hashes?.[WHOLE_TREE], options.maxBlocks);
    }
    const result = ownRun(suite) ?? (await run(suite, deadline, context));
    if (result.kind === "failed" && result.hash !== known.get(suite.id)) {
      round.failed = { suite: suite.id, ...result };
      break;
    }
    done.push(suite.id);
    if (result.kind === "passed") known.set(suite.id, undefined);
    else
      round.news.push(
        result.kind === "failed"
          ? `${suites.length > 1 ? `the tests of ${quoted(suite.command)}` : "the tests"} still fail in the same way as before`
          : result.why,
      );
    if (Date.now() >= deadline) break;
  }
  const after = hashes && hashesOf(suites, context);
  const settled = { ...memory.settled, ...Object.fromEntries(done.map((id) => [id, after?.[id]])) };
  return afterTests({ ...memory, settled }, round, after?.[WHOLE_TREE], options.maxBlocks);
}

async function run(
  { command, folder }: Suite,
  deadline: number,
  context: TestsContext,
): Promise<TestResult> {
  const job = { command, folder, root: join(context.root, folder), sandbox: context.sandbox() };
  return resultOf(job, await runTests(job, deadline - Date.now(), context.env), context);
}

/** Where hooks cannot enter the sandbox, the agent's own run of a suite is the one that counts. */
async function noteOwnRun(call: ShellCall, context: TestsContext): Promise<undefined> {
  // After a pipe or a semicolon, the exit code would be another program's.
  const line = call.command.replace(/ 2>&1\s*$/, "").trim();
  const suites = await suitesOf(context);
  const ran = suites.filter(
    ({ command, folder }) =>
      ` && ${line}`.replace(" && CI=true ", " && ").endsWith(` && ${command}`) &&
      (isSamePath(call.cwd, join(context.root, folder)) ||
        (line.startsWith("cd ") && line.includes(folder || context.root))),
  );
  const sandbox = ran.length > 0 && !call.inBackground && context.sandbox();
  const notes = sandbox ? openNotes(call.session, context) : undefined;
  if (!sandbox || !notes) return;
  const hashes = hashesOf(suites, context);
  const ending = { exitCode: call.ok ? 0 : 1, timedOut: false, output: call.output };
  const runs = ran.map(({ id, command, folder }) => {
    const job = { command, folder, root: join(context.root, folder), sandbox };
    return [id, { hash: hashes?.[id], result: resultOf(job, ending, context) }];
  });
  // The tree may be as it was when the tests failed, and they have passed all the same.
  const tested = call.ok && notes.memory.blocks > 0 ? undefined : notes.memory.tested;
  notes.save({
    ...notes.memory,
    tested,
    ownRuns: { ...notes.memory.ownRuns, ...Object.fromEntries(runs) },
  });
}

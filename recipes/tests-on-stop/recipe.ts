import { defineRecipe } from "../../src/api.ts";
import { findTestCommand } from "./test-command.ts";

// Time for the hook to end the tests and report, before the agent ends the hook.
const MARGIN = 20;

export const testsOnStop = defineRecipe({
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
  on: () => ({ stop: true, prompt: true }),
  timeouts: ({ timeout }) => ({ stop: Math.max(300, timeout + MARGIN) }),
  async obstacle(root, { command }) {
    if (command || (await findTestCommand(root))) return undefined;
    return {
      problem: "this project has no test command",
      fix: 'Add a test script, or run: hookkit add tests-on-stop --set command="make test"',
    };
  },
});

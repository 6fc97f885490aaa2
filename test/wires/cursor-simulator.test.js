import { expect, test } from "vitest";
import { cursor } from "../../src/agents/cursor/index.ts";
import { simulatorOf } from "../../src/agents/simulators.ts";

// What Cursor's documentation says of each answer. The other agents are held to their real clients.

const DENY = '{"permission":"deny","agent_message":"No."}';
const ASK = '{"permission":"ask"}';
const CLAUDES = '{"hookSpecificOutput":{"permissionDecision":"deny"}}';
const CLOSED = { failClosed: true };

test.each([
  ["a denial", "preToolUse", DENY, 0, {}, "block"],
  ["a denial after text", "preToolUse", `hello\n${DENY}`, 0, {}, "block"],
  ["exit 2", "beforeReadFile", "", 2, {}, "block"],
  ["exit 1", "preToolUse", "", 1, {}, "pass"],
  ["exit 1, failing closed", "preToolUse", "", 1, CLOSED, "block"],
  ["silence", "preToolUse", "", 0, {}, "pass"],
  ["silence, failing closed", "preToolUse", "", 0, CLOSED, "block"],
  ["{}, failing closed", "preToolUse", "{}", 0, CLOSED, "pass"],
  ["text", "beforeShellExecution", "hello", 0, {}, "block"],
  ["a question about a command", "beforeShellExecution", ASK, 0, {}, "ask"],
  ["a question about a tool", "preToolUse", ASK, 0, {}, "pass"],
  ["Claude Code's denial", "preToolUse", CLAUDES, 0, {}, "block"],
  ["the same on its shell event", "beforeShellExecution", CLAUDES, 0, {}, "pass"],
  ["a follow-up", "stop", '{"followup_message":"Go on."}', 0, {}, "block"],
  ["exit 2 at a stop", "stop", "", 2, {}, "pass"],
  ["a refused prompt", "beforeSubmitPrompt", '{"continue":false}', 0, {}, "block"],
])("%s", (_name, event, stdout, exitCode, fields, verdict) => {
  const handler = { source: { agent: cursor }, event, fields };
  expect(simulatorOf(cursor).readAnswer(handler, { stdout, stderr: "", exitCode }).verdict).toBe(
    verdict,
  );
});

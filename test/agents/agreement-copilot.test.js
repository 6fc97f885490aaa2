import { describe, test } from "vitest";
import { hooks, SETTINGS } from "../support/sandbox.js";
import { agree, EXIT_2, once, says } from "./agree.js";
import { copilot } from "./drivers/copilot.js";

const denial = { permissionDecision: "deny", permissionDecisionReason: "SEEN" };
const DENY = says(denial);
const NESTED = says({ hookSpecificOutput: { hookEventName: "PreToolUse", ...denial } });
const CONTEXT = says({ additionalContext: "SEEN" });
const BLOCK = says({ decision: "block", reason: "SEEN" });

function on(event, ...handlers) {
  const list = handlers.map((each) => (typeof each === "string" ? { command: each } : each));
  return { version: 1, hooks: { [event]: list } };
}
const before = (...handlers) => on("preToolUse", ...handlers);

const IN_ITS_OWN_FILE = [
  ["a silent hook", "pass", before("true")],
  ["a JSON denial", "block", before(DENY)],
  ["a JSON denial with exit 2", "block", before(`${DENY}; exit 2`)],
  ["exit 2", "block", before(EXIT_2)],
  ["exit 1", "block", before("echo SE'EN' >&2; exit 1")],
  ["a timeout", "pass", before({ command: `sleep 3; ${DENY}`, timeoutSec: 0.5 })],
  ["ask", "ask", before(says({ permissionDecision: "ask" }))],
  ["a decision of block", "pass", before(BLOCK)],
  ["text before the JSON", "pass", before(`echo hello; ${DENY}`)],
  ["a nested denial", "pass", before(NESTED)],
  ["a nested denial under PreToolUse", "block", on("PreToolUse", NESTED)],
  ["the same with exit 2", "block", on("PreToolUse", `${NESTED}; exit 2`)],
  ["context before a tool", "pass", before(CONTEXT)],
  ["bash beside command", "block", before({ bash: DENY, command: "true" })],
  ["only powershell", "block", before({ powershell: "exit 2" })],
  ["exec with args", "block", before({ exec: "sh", args: ["-c", DENY] })],
  [
    "its own env and cwd",
    "block",
    before({ command: `test -f "$A" && ${DENY}; true`, env: { A: "HEAD" }, cwd: ".git" }),
  ],
  ["Claude Code's tool name", "pass", before({ matcher: "Bash", command: DENY })],
  ["the same under PreToolUse", "block", hooks("PreToolUse", "Bash", DENY)],
  ["a part of the tool's name", "pass", before({ matcher: "bas", command: DENY })],
  ["a star", "pass", before({ matcher: "*", command: DENY })],
  ["an empty matcher beside a guard", "block", before({ matcher: "", command: "true" }, DENY)],
  ["a second denial", "block", before(says({ ...denial, permissionDecisionReason: "No." }), DENY)],
  ["a comment", "pass", `// Guards\n${JSON.stringify(before(DENY))}`],
  ["version 2", "pass", { ...before(DENY), version: 2 }],
  ["disableAllHooks", "pass", { ...before(DENY), disableAllHooks: true }],
  ["context after a tool", "pass", on("postToolUse", CONTEXT)],
  ["context at a prompt", "pass", on("userPromptSubmitted", CONTEXT)],
  ["context at the start", "pass", on("sessionStart", CONTEXT)],
  ["plain text at the start", "pass", on("sessionStart", "echo SE'EN'")],
  ["a blocked stop", "block", on("agentStop", once(BLOCK))],
  ["exit 2 at a stop", "pass", on("agentStop", once(EXIT_2))],
];

const guard = (handler = DENY) => hooks("PreToolUse", "Bash", handler);
const beside = (other) => ({ hooks: { ...guard().hooks, ...other.hooks } });

const IN_CLAUDE_CODES = [
  ["an if that does not hold", "block", guard({ command: DENY, if: "Bash(git *)" })],
  ["an empty matcher elsewhere", "pass", beside(hooks("PostToolUse", "", "true"))],
  ["an empty matcher at a stop", "block", beside(hooks("Stop", "", "true"))],
  [
    "an empty matcher on an event that it lacks",
    "block",
    beside(hooks("TaskCompleted", "", "true")),
  ],
  ["an invalid regex elsewhere", "block", beside(hooks("PostToolUse", "(", "true"))],
  ["a star elsewhere", "block", beside(hooks("PostToolUse", "*", "true"))],
  ["a star at a stop", "block", beside(hooks("Stop", "*", "true"))],
  ["a star at a notification", "block", beside(hooks("Notification", "*", "true"))],
  [
    "an agent handler",
    "pass",
    beside(hooks("Stop", undefined, { type: "agent", prompt: "Check." })),
  ],
  [
    "a prompt handler",
    "pass",
    beside(hooks("Stop", undefined, { type: "prompt", prompt: "Check." })),
  ],
  ["a byte order mark", "pass", `\uFEFF${JSON.stringify(guard())}`],
];

describe.concurrent("hookkit test agrees with Copilot CLI", () => {
  test.each(IN_ITS_OWN_FILE)("%s: %s", (_name, verdict, settings) =>
    agree("copilot", copilot, ".github/hooks/mine.json", verdict, settings),
  );
  test.each(IN_CLAUDE_CODES)("in Claude Code's settings, %s: %s", (_name, verdict, settings) =>
    agree("copilot", copilot, SETTINGS, verdict, settings),
  );
});

import { describe, test } from "vitest";
import { hooks } from "../support/sandbox.js";
import { agree, EXIT_2, once, says } from "./agree.js";
import { gemini } from "./drivers/gemini.js";

const DENY = says({ decision: "deny", reason: "SEEN" });
const CLAUDES_DENY = says({
  hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "SEEN" },
});
const context = says({ hookSpecificOutput: { additionalContext: "SEEN" } });
const before = (...handlers) => hooks("BeforeTool", "run_shell_command", ...handlers);
const on = (event, ...handlers) => hooks(event, undefined, ...handlers);

const SET_UPS = [
  ["a JSON denial", "block", before(DENY)],
  ["a JSON denial with exit 1", "block", before(`${DENY}; exit 1`)],
  ["exit 2", "block", before(EXIT_2)],
  ["exit 2 with no reason", "pass", before("exit 2")],
  ["exit 1", "pass", before("echo SE'EN' >&2; exit 1")],
  ["a missing program", "block", before("./gone.sh")],
  ["Claude Code's denial with exit 2", "pass", before(`${CLAUDES_DENY}; ${EXIT_2}`)],
  ["text before the JSON", "pass", before(`echo hello; ${DENY}`)],
  ["text before the JSON, with exit 2", "block", before(`echo hello; ${DENY}; exit 2`)],
  ["a timeout in seconds", "pass", before({ command: `sleep 0.5; ${DENY}`, timeout: 10 })],
  ["a timeout in quotes", "block", before({ command: DENY, timeout: "9000" })],
  ["Claude Code's tool name", "pass", hooks("BeforeTool", "Bash", DENY)],
  ["a part of the tool's name", "block", hooks("BeforeTool", "shell", DENY)],
  ["no type", "pass", before({ type: undefined, command: DENY })],
  ["a comment", "block", `// Guards\n${JSON.stringify(before(DENY))}`],
  ["the project variable", "block", before(`test -d $GEMINI_PROJECT_DIR/.git && ${DENY}`)],
  ["the same in quotes", "pass", before(`test -d "$GEMINI_PROJECT_DIR/.git" && ${DENY}`)],
  ["the same with braces", "block", before(`test -d "\${GEMINI_PROJECT_DIR}/.git" && ${DENY}`)],
  [
    "the same with a default",
    "pass",
    before(`test -d "\${GEMINI_PROJECT_DIR:-x}/.git" && ${DENY}`),
  ],
  ["identical handlers", "pass", before(...Array(2).fill(`mkdir once 2>/dev/null || ${DENY}`))],
  [
    "a disabled name",
    "pass",
    { ...before({ name: "mine", command: DENY }), hooksConfig: { disabled: ["mine"] } },
  ],
  ["hooks switched off", "pass", { ...before(DENY), hooksConfig: { enabled: false } }],
  ["context after a tool", "pass", on("AfterTool", context)],
  ["context at the start", "pass", hooks("SessionStart", "startup", context)],
  ["a list of sources at the start", "pass", hooks("SessionStart", "startup|resume", context)],
  ["plain text at the start", "pass", on("SessionStart", "echo SE'EN'")],
  ["a blocked prompt", "block", on("BeforeAgent", DENY)],
  ["a blocked stop", "block", on("AfterAgent", once(says({ decision: "block", reason: "SEEN" })))],
];

describe.concurrent("hookkit test agrees with Gemini CLI", () => {
  test.each(SET_UPS)("%s: %s", (_name, verdict, settings) =>
    agree("gemini", gemini, ".gemini/settings.json", verdict, settings),
  );
});

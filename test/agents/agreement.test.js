import { describe, test } from "vitest";
import { hooks, SETTINGS } from "../support/sandbox.js";
import { agree, EXIT_2, once, says } from "./agree.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";

const specific = (hookEventName, fields) => ({ hookSpecificOutput: { hookEventName, ...fields } });
const decides = (permissionDecision, more) => ({
  ...specific("PreToolUse", { permissionDecision, permissionDecisionReason: "SEEN" }),
  ...more,
});
const DENY = says(decides("deny"));
const before = (...handlers) => hooks("PreToolUse", "Bash", ...handlers);
const on = (event, ...handlers) => hooks(event, undefined, ...handlers);

const BOTH = [
  ["a silent hook", "pass", before("true")],
  ["exit 2", "block", before(EXIT_2)],
  ["exit 1", "pass", before("echo SE'EN' >&2; exit 1")],
  ["a JSON denial", "block", before(DENY)],
  ["a legacy block", "block", before(says({ decision: "block", reason: "SEEN" }))],
  ["text before the JSON", "pass", before(`echo hello; ${DENY}`)],
  [
    "no hookEventName",
    "pass",
    before(
      says({
        hookSpecificOutput: { permissionDecision: "deny", permissionDecisionReason: "SEEN" },
      }),
    ),
  ],
  ["a top-level permissionDecision", "pass", before(says({ permissionDecision: "deny" }))],
  ["a missing script", "pass", before("./gone.sh")],
  [
    "a missing script that fails closed",
    "block",
    before({ command: "./gone.sh", onFailure: "block" }),
  ],
  ["a timeout", "pass", before({ command: `sleep 5; ${EXIT_2}`, timeout: 1 })],
  [
    "a timeout that fails closed",
    "block",
    before({ command: "sleep 5", timeout: 1, onFailure: "block" }),
  ],
  ["an async guard", "pass", before({ command: "sleep 0.3; exit 2", async: true })],
  ["a lower-case matcher", "pass", hooks("PreToolUse", "bash", EXIT_2)],
  ["a regex matcher", "block", hooks("PreToolUse", "^Ba", EXIT_2)],
  ["permission syntax as a matcher", "pass", hooks("PreToolUse", "Bash(touch *)", EXIT_2)],
  ["a trailing comma", "pass", JSON.stringify(before(EXIT_2)).replace(/}$/, ",}")],
  [
    "a timeout in quotes beside the guard",
    "pass",
    before(EXIT_2, { command: "true", timeout: "5" }),
  ],
  [
    "a denial beside an allowance",
    "block",
    before(says(specific("PreToolUse", { permissionDecision: "allow" })), DENY),
  ],
  [
    "context before a tool",
    "pass",
    before(says(specific("PreToolUse", { additionalContext: "SEEN" }))),
  ],
  ["a blocked prompt", "block", on("UserPromptSubmit", EXIT_2)],
  ["plain text at a prompt", "pass", on("UserPromptSubmit", "echo SE'EN'")],
  [
    "top-level additionalContext",
    "pass",
    on("UserPromptSubmit", says({ additionalContext: "SEEN" })),
  ],
  [
    "context at the start",
    "pass",
    on("SessionStart", says(specific("SessionStart", { additionalContext: "SEEN" }))),
  ],
  ["a blocked stop", "block", on("Stop", once(says({ decision: "block", reason: "SEEN" })))],
  ["exit 2 at a stop, under a matcher", "block", hooks("Stop", "never", once(EXIT_2))],
  ["plain text at a stop", "pass", on("Stop", "echo SE'EN'")],
  [
    "feedback after a tool",
    "pass",
    on("PostToolUse", says(specific("PostToolUse", { additionalContext: "SEEN" }))),
  ],
  ["plain text after a tool", "pass", on("PostToolUse", "echo SE'EN'")],
];

const DIFFERENT = [
  // Name, then the verdicts of Claude Code and Codex.
  ["exit 2 with no reason", "block", "pass", before("exit 2")],
  ["a denial with an unknown key", "block", "pass", before(says(decides("deny", { note: 1 })))],
  [
    "a denial with no reason",
    "block",
    "pass",
    before(says(specific("PreToolUse", { permissionDecision: "deny" }))),
  ],
  ["a denial with exit 1", "block", "pass", before(`${DENY}; exit 1`)],
  ["ask", "ask", "pass", before(says(specific("PreToolUse", { permissionDecision: "ask" })))],
  ["a comma list", "block", "pass", hooks("PreToolUse", "Edit, Bash", EXIT_2)],
  ["an if that does not hold", "pass", "block", before({ command: EXIT_2, if: "Bash(git *)" })],
  ["an if at a stop", "pass", "block", on("Stop", { command: once(EXIT_2), if: "Bash(touch *)" })],
  ["exec form", "block", "pass", before({ command: "sh", args: ["-c", EXIT_2] })],
  [
    "a variable from env",
    "block",
    "pass",
    { env: { GUARD: "on" }, ...before(`test "$GUARD" = on && ${DENY}`) },
  ],
  [
    "the project variable",
    "block",
    "pass",
    before(`test -d "$CLAUDE_PROJECT_DIR/.git" && ${DENY}`),
  ],
  ["a bashism", "pass", "block", before(`test -n "$BASH_VERSION" && ${DENY}`)],
  [
    "identical handlers",
    "pass",
    "block",
    before(...Array(2).fill(`mkdir once 2>/dev/null || ${DENY}`)),
  ],
  [
    "an MCP tool with no server",
    "pass",
    "pass",
    before(EXIT_2, { type: "mcp_tool", tool: "scan" }),
  ],
  [
    "one spelling of the Windows key",
    "block",
    "block",
    before({ command: EXIT_2, command_windows: "a" }),
  ],
  [
    "both its spellings",
    "block",
    "pass",
    before({ command: EXIT_2, command_windows: "a", commandWindows: "a" }),
  ],
  ["a byte order mark", "block", "pass", `\uFEFF${JSON.stringify(before(EXIT_2))}`],
  [
    "a bad handler on another event",
    "block",
    "pass",
    { hooks: { ...before(EXIT_2).hooks, ...on("Stop", { command: 1 }).hooks } },
  ],
];

const CLAUDE_ONLY = [
  ["a deny rule", "block", { ...before("true"), permissions: { deny: ["Bash(touch *)"] } }],
  [
    "a deny rule for another command",
    "pass",
    { ...before("true"), permissions: { deny: ["Bash(git *)"] } },
  ],
  [
    "the file for variables",
    "pass",
    on("SessionStart", `echo >> "$CLAUDE_ENV_FILE" && echo SE'EN'`),
  ],
  ["a list among the values of env", "block", { ...before(EXIT_2), env: { A: ["x"] } }],
  ["disableAllHooks", "pass", { disableAllHooks: true, ...before(EXIT_2) }],
  ["an if that holds", "block", before({ command: EXIT_2, if: "Bash(touch *)" })],
  [
    "ask beside allow",
    "ask",
    before(
      ...["allow", "ask"].map((permissionDecision) =>
        says(specific("PreToolUse", { permissionDecision })),
      ),
    ),
  ],
  [
    "exit 2 beside an allowance",
    "block",
    before(`${says(specific("PreToolUse", { permissionDecision: "allow" }))}; ${EXIT_2}`),
  ],
  ["a wrong type in the answer", "pass", before(says(decides("deny", { systemMessage: 1 })))],
  ["the plugin variable in settings", "pass", before(`true "\${CLAUDE_PLUGIN_ROOT}"; ${EXIT_2}`)],
  [
    "context at a stop",
    "block",
    on("Stop", once(says(specific("Stop", { additionalContext: "SEEN" })))),
  ],
  [
    "a prompt hook that fails closed",
    "block",
    on("UserPromptSubmit", { command: "exit 1", onFailure: "block" }),
  ],
];

describe.concurrent("hookkit test agrees with Claude Code", () => {
  const table = [
    ...BOTH,
    ...DIFFERENT.map(([name, verdict, , settings]) => [name, verdict, settings]),
    ...CLAUDE_ONLY,
  ];
  test.each(table)("%s: %s", (_name, verdict, settings) =>
    agree("claude", claude, SETTINGS, verdict, settings),
  );
});

describe.concurrent("hookkit test agrees with Codex", () => {
  const table = [
    ...BOTH,
    ...DIFFERENT.map(([name, , verdict, settings]) => [name, verdict, settings]),
  ];
  test.each(table)("%s: %s", (_name, verdict, settings) =>
    agree("codex", codex, ".codex/hooks.json", verdict, settings),
  );
});

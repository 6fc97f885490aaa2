import { hooks } from "../../support/sandbox.js";
import { claude, error, info, quiet, warning } from "./projects.js";

// The traps of Gemini CLI, Copilot CLI and Cursor.

const GEMINI = ".gemini/settings.json";
const COPILOT = ".github/hooks/mine.json";
const CURSOR = ".cursor/hooks.json";
const SCRIPT = { "a.sh": "#!/bin/sh\n" };

const gemini = (event, matcher, handler = "true") => ({
  [GEMINI]: hooks(event, matcher, handler),
  ...SCRIPT,
});
const flat = (file) => (event, fields, more) => ({
  [file]: { version: 1, hooks: { [event]: [{ command: "true", ...fields }] }, ...more },
  ...SCRIPT,
});
const [copilot, cursor] = [COPILOT, CURSOR].map(flat);

/** A hook that runs this JavaScript, with the event in `event`. */
const running = (project) => (event, body, fields) => ({
  ...project(event, { command: "node a.js", ...fields }),
  "a.js": `const fs = require("fs");\nconst event = JSON.parse(fs.readFileSync(0, "utf8"));\n${body}\n`,
});
const inGemini = running((event, handler) => gemini(event, undefined, handler));
const [inCopilot, inCursor] = [copilot, cursor].map(running);
const prints = (answer) => `if (event.cwd) console.log(JSON.stringify(${JSON.stringify(answer)}));`;
const CLAUDES_DENY = prints({ hookSpecificOutput: { permissionDecision: "deny" } });
const CLAUDES_CONTEXT = prints({ hookSpecificOutput: { additionalContext: "x" } });
const USES_COPILOT = { ".github/copilot-instructions.md": "" };

export default {
  "shared-file": [
    info("Copilot CLI also runs the hooks", "--agent copilot", {
      "by its instructions": { ...claude("Stop", undefined, "true"), ...USES_COPILOT },
    }),
    info("Cursor also runs the hooks", "--agent cursor", {
      "by its rules": { ...claude("Stop", "", "true"), ".cursor/rules/a.mdc": "" },
    }),
    warning(
      "Copilot CLI, which also loads this file, runs none",
      /Take "matcher" out|Use "command"/,
      {
        "an empty matcher": { ...claude("PostToolUse", "", "true"), ...USES_COPILOT },
        "an agent handler": {
          ...claude("Stop", undefined, { type: "agent", prompt: "Mind stop_hook_active." }),
          ...USES_COPILOT,
        },
      },
    ),
    quiet({
      "no sign of a second agent": claude("PostToolUse", "", "true"),
      "git's own hooks in that folder": {
        ...claude("PostToolUse", "", "true"),
        ".github/hooks/pre-commit": "",
      },
      "no hooks": { ".claude/settings.json": { model: "opus" }, ...USES_COPILOT },
    }),
  ],
  "timeout-in-seconds": [
    error("after 10 ms", "Use 10000.", {
      ten: gemini("BeforeTool", undefined, { command: "true", timeout: 10 }),
    }),
    warning("after 300 ms", "Use 300000.", {
      "five minutes": gemini("AfterAgent", undefined, { command: "true", timeout: 300 }),
    }),
    quiet({
      milliseconds: gemini("BeforeTool", undefined, { command: "true", timeout: 5000 }),
      "seconds in Cursor": cursor("stop", { timeout: 10 }),
    }),
  ],
  "variable-quoting": [
    warning("Gemini CLI quotes $GEMINI_PROJECT_DIR itself", '"${GEMINI_PROJECT_DIR}"', {
      "in double quotes": gemini("AfterTool", undefined, '"$GEMINI_PROJECT_DIR"/a.sh'),
    }),
    error(
      "it breaks in this path",
      "with braces",
      { "under a space": gemini("AfterTool", undefined, 'sh "$CLAUDE_PROJECT_DIR/a.sh"') },
      { folder: "my app" },
    ),
    quiet(
      {
        "bare in Gemini CLI": gemini("BeforeTool", undefined, "$GEMINI_PROJECT_DIR/a.sh"),
        "with braces in Gemini CLI": gemini(
          "BeforeTool",
          undefined,
          '"${GEMINI_PROJECT_DIR}/a.sh"',
        ),
      },
      { folder: "my app" },
    ),
  ],
  "matcher-never-matches": [
    error("compares the whole matcher with one value", "one group for each", {
      "a list at Gemini's start": gemini("SessionStart", "startup|resume"),
    }),
    error("Gemini CLI has no such tool", '"run_shell_command"', {
      "Bash in Gemini CLI": gemini("BeforeTool", "Bash"),
    }),
    error("Gemini CLI has no such tools", '"replace|write_file"', {
      "edits in Gemini CLI": gemini("AfterTool", "^(Edit|Write)$"),
    }),
    error("Copilot CLI has no such tools", '"edit|create"', {
      "edits in Copilot CLI": copilot("preToolUse", { matcher: "Edit|Write" }),
    }),
    error("Cursor has no such tool", '"Shell"', {
      "Bash in Cursor": cursor("preToolUse", { matcher: "Bash" }),
    }),
    warning("sees the command's text", "Take the matcher out", {
      "a tool for a command": cursor("beforeShellExecution", { matcher: "Shell" }),
    }),
    quiet({
      "Bash under Copilot's second spelling": copilot("PreToolUse", { matcher: "Bash" }),
      "a command in Cursor": cursor("beforeShellExecution", { matcher: "git push|rm " }),
      "an MCP tool in Gemini CLI": gemini("BeforeTool", "mcp_github_.*"),
      "an MCP tool in Cursor": cursor("preToolUse", { matcher: "MCP:query" }),
    }),
  ],
  "unknown-event": [
    error("an event of Claude Code, which Gemini CLI never fires", '"BeforeTool"', {
      "Claude Code's in Gemini CLI": gemini("PreToolUse"),
    }),
    error("not an event in Cursor", '"preToolUse"', {
      "Claude Code's in Cursor": cursor("PreToolUse"),
    }),
  ],
  "wrong-type": [
    error('"matcher" is empty, so Copilot CLI skips it', 'Take "matcher" out', {
      "an empty matcher": copilot("preToolUse", { matcher: "" }),
    }),
    error("drops the whole file", "Make it 1", {
      "version 2": copilot("preToolUse", {}, { version: 2 }),
    }),
  ],
  "missing-field": [
    error('no "version", so Cursor drops', '"version": 1', {
      "no version": cursor("stop", {}, { version: undefined }),
    }),
    error("Cursor takes only handlers", "each handler by itself", {
      "a group in Cursor": { [CURSOR]: { version: 1, ...hooks("stop", undefined, "true") } },
    }),
    error("has no command", '"bash"', {
      "no command in Copilot CLI": copilot("agentStop", { command: undefined }),
    }),
  ],
  "json-comment": [
    quiet({
      "in Gemini CLI": { [GEMINI]: "// Ours\n{}" },
      "in Cursor": { [CURSOR]: '// Ours\n{"version": 1}' },
      "data beside Copilot's hooks": { ".github/hooks/data.json": "// Ours\n[]" },
    }),
  ],
  "script-missing": [
    error("gone.sh does not exist", "Put the script there", {
      "under Copilot's bash key": copilot("sessionStart", {
        command: undefined,
        bash: "./gone.sh",
      }),
    }),
    quiet({
      "from Copilot's cwd": {
        ...copilot("sessionStart", { command: "./b.sh", cwd: "tools" }),
        "tools/b.sh": "#!/bin/sh\n",
      },
      "from Cursor's user folder": {
        ...flat(`~/${CURSOR}`)("stop", { command: "./hooks/b.sh" }),
        "~/.cursor/hooks/b.sh": "#!/bin/sh\n",
      },
    }),
  ],
  "file-never-read": [
    error("Gemini CLI takes no hooks from this file", GEMINI, {
      "local settings": { ".gemini/settings.local.json": hooks("BeforeTool", undefined, "true") },
    }),
  ],
  "hooks-switched-off": [
    warning('"hooksConfig": {"disabled"', "out of that list", {
      "by name": {
        ...gemini("BeforeTool", undefined, { name: "mine", command: "true" }),
        [`~/${GEMINI}`]: { hooksConfig: { disabled: ["mine"] } },
      },
    }),
  ],
  "answer-ignored": [
    warning("Gemini CLI ignores permissionDecision", '"decision": "deny"', {
      "Claude Code's denial in Gemini CLI": inGemini("BeforeTool", CLAUDES_DENY),
    }),
    warning("waits forever", '"deny"', {
      "ask in Gemini CLI": inGemini("BeforeTool", prints({ decision: "ask" })),
    }),
    warning("Copilot CLI ignores hookSpecificOutput", '{"permissionDecision"', {
      "Claude Code's denial in Copilot CLI": inCopilot("preToolUse", CLAUDES_DENY),
    }),
    warning("ignores additionalContext inside", '{"additionalContext"', {
      "nested context in Copilot CLI": inCopilot("SessionStart", CLAUDES_CONTEXT),
    }),
    warning("exit 2 does not keep the agent going", '"block"', {
      "exit 2 at Copilot's stop": inCopilot("agentStop", "if (event.cwd) process.exit(2);"),
    }),
    warning('reads only "permission"', '{"permission"', {
      "Claude Code's denial in Cursor": inCursor("beforeShellExecution", CLAUDES_DENY),
    }),
    warning("does not ask on preToolUse", "beforeShellExecution", {
      "ask in Cursor": inCursor("preToolUse", prints({ permission: "ask" })),
    }),
    warning("not JSON", "stderr", {
      "plain text in Cursor": inCursor("beforeShellExecution", 'console.log("All is well");'),
    }),
    quiet({
      "nested context in Gemini CLI": inGemini("SessionStart", CLAUDES_CONTEXT),
      "a nested denial under Copilot's second spelling": inCopilot("PreToolUse", CLAUDES_DENY),
      "a flat denial in Copilot CLI": inCopilot(
        "preToolUse",
        prints({ permissionDecision: "deny" }),
      ),
      "Claude Code's denial on Cursor's preToolUse": inCursor("preToolUse", CLAUDES_DENY),
    }),
  ],
  "field-never-sent": [
    warning("sends no tool_name or tool_input", "toolArgs", {
      "in Copilot's own spelling": inCopilot("preToolUse", "use(event.tool_input);"),
    }),
    warning("have no file_path", "Read path", {
      "file_path in Copilot CLI": inCopilot("PreToolUse", "use(event.tool_input.file_path);"),
    }),
    warning("no tool_name or tool_input", "at the top level", {
      "on Cursor's shell event": inCursor("beforeShellExecution", "use(event.tool_input.command);"),
    }),
    quiet({
      "toolArgs in Copilot CLI": inCopilot("preToolUse", "use(event.toolArgs.path);"),
      "command in Cursor": inCursor("beforeShellExecution", "use(event.command);"),
    }),
  ],
  "foreign-tool-name": [
    warning("no tool of this name", "run_shell_command", {
      "Bash in Gemini CLI": inGemini("BeforeTool", 'if (event.tool_name === "Bash") check();'),
    }),
    warning("no tool of this name", "Shell", {
      "Bash in Cursor": inCursor("preToolUse", 'if (event.tool_name !== "Bash") check();'),
    }),
    quiet({
      "both agents' names": inGemini(
        "BeforeTool",
        'if (["Bash", "run_shell_command"].includes(event.tool_name)) check();',
      ),
    }),
  ],
  "stop-never-yields": [
    warning("no count of its own", "false again after each tool call", {
      "trusting Gemini's flag": inGemini(
        "AfterAgent",
        `if (!event.stop_hook_active) ${prints({ decision: "block" })}`,
      ),
    }),
    quiet({ "Copilot CLI has a limit": inCopilot("agentStop", prints({ decision: "block" })) }),
  ],
  "guard-exits-1": [
    quiet({
      "Copilot CLI denies on any failure": inCopilot(
        "preToolUse",
        'if (event.cwd) { console.error("Blocked"); process.exit(1); }',
      ),
      "so does failClosed": inCursor(
        "preToolUse",
        'if (event.cwd) { console.error("Blocked"); process.exit(1); }\nconsole.log("{}");',
        { failClosed: true },
      ),
    }),
  ],
};

import { hooks, SETTINGS } from "../../support/sandbox.js";
import {
  CODEX,
  claude,
  codex,
  command,
  each,
  error,
  info,
  quiet,
  ROOT,
  SCRIPT,
  settings,
  warning,
} from "./projects.js";

const matcher = (text, event = "PreToolUse") => claude(event, text, "true");
const deny = (...rules) => settings({ permissions: { deny: rules } });
const STOP = hooks("Stop", "", "true");
const LOCAL = ".claude/settings.local.json";
const overrides = (value) => ({ ".hookkit-doctor.json": value });

export default {
  "unreadable-file": [
    error("is not a regular file", "readable UTF-8", { "a folder": { [`${SETTINGS}/a`]: "" } }),
    quiet({ "an empty file": settings("") }),
  ],
  "syntax-error": [
    error("not valid JSON", "here", { "single quotes": settings("{'a': 1}") }),
    error("The file is empty", "Write {}", { "an empty file in Codex": { [CODEX]: "" } }),
    error("not valid TOML", "here", { "an open table": { ".codex/config.toml": "[hooks" } }),
    error("not valid YAML", "here", {
      "an open list": { ".claude/agents/a.md": "---\nhooks: [\n---\n" },
    }),
    quiet({
      "a loose description": { ".claude/agents/a.md": "---\ndescription: on hooks: [a\n---\n" },
    }),
  ],
  "json-comment": [
    error("JSON has no comments", "Move the comment", { "a comment": settings("{ /* a */ }") }),
    quiet({ "slashes in a string": settings({ model: "// a" }) }),
  ],
  "trailing-comma": [
    error("no trailing comma", "Delete the comma", { "in a list": settings('{"a":[1,]}') }),
    quiet({ "in a string": settings({ model: ",]" }) }),
  ],
  "byte-order-mark": [
    error("Codex drops the whole file", "without one", { "in Codex": { [CODEX]: "\uFEFF{}" } }),
    quiet({ "in Claude Code": settings("\uFEFF{}") }),
  ],
  "duplicate-key": [
    error("is here twice", "Merge", {
      "a command is lost": settings(
        '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true","command":"date"}]}]}}',
      ),
      "an event is lost": settings('{"hooks":{"Stop":[{"hooks":[]}],"Stop":[]}}'),
    }),
    warning('"model" is here twice', "Merge", {
      "no hook is lost": settings('{"model":"a","model":"b"}'),
    }),
    quiet({ "in two objects": settings({ a: { model: 1 }, model: "b" }) }),
  ],
  "wrong-type": [
    error("must be an object", "Make it an object", {
      env: settings({ env: [] }),
      "the file": settings([]),
    }),
    error("whole number", "Make it a whole number", {
      "zero days": settings({ cleanupPeriodDays: 0 }),
      "a fraction in Codex": codex("Stop", undefined, { command: "true", timeout: 1.5 }),
    }),
    error("true or false", "Make it true or false", {
      async: command({ command: "true", async: "yes" }),
    }),
    quiet({
      "a number in env": settings({ env: { PORT: 1 } }),
      "a fraction in Claude Code": command({ command: "true", timeout: 1.5 }),
      "null in Codex": codex("Stop", null, { command: "true", timeout: null }),
    }),
  ],
  "event-outside-hooks": [
    error('outside the top-level "hooks"', 'Move it into "hooks"', {
      "at the top level": settings(STOP.hooks),
      "under a misspelled key": settings({ Hooks: STOP.hooks }),
      "under permissions": settings({ permissions: STOP }),
    }),
    quiet({ "put aside on purpose": settings({ parked: STOP.hooks }) }),
  ],
  "unknown-event": [
    error("is not an event", 'Use "PreToolUse"', { "snake case": matcher("", "pre_tool_use") }),
    error("is not an event", 'Use "UserPromptSubmit"', {
      "a typo": matcher("", "UserPromptSumbit"),
    }),
    error("is an event of Codex", "take it out", {
      "another agent's": matcher("", "PreModelRequest"),
    }),
    warning("that hookkit knows", "take it out", {
      "one that may be new": matcher("", "BudgetExceeded"),
    }),
    quiet({ "a rare one": matcher("", "PostCompact") }),
  ],
  "unknown-key": [
    error('ignores "timout"', 'Use "timeout"', {
      "a typo": command({ command: "true", timout: 5 }),
    }),
    error("the key is Claude Code's", "Take it out", {
      "another agent's": codex("PreToolUse", "Bash", { command: "true", if: "Bash(git *)" }),
    }),
    warning('ignores "matcher"', "Move it out to the group", {
      "a misplaced one": command({ command: "true", matcher: "Bash" }),
    }),
    warning('ignores "enabled"', "Take", {
      "a switch that does nothing": command({ command: "true", enabled: false }),
    }),
    info('ignores "priority"', "Take it out", {
      "one that changes nothing": command({ command: "true", priority: 1 }),
    }),
    quiet({
      notes: command({
        command: "true",
        _comment: "ours",
        description: "ours",
        statusMessage: "…",
      }),
    }),
  ],
  "missing-field": [
    error('has no "tool"', "Add it", {
      "an MCP handler": command({ type: "mcp_tool", server: "a" }),
    }),
    error('has no "hooks"', "Write it as", {
      "an empty group": settings({ hooks: { Stop: [{}] } }),
    }),
    quiet({ "an empty list": claude("Stop", "") }),
  ],
  "unsupported-handler": [
    error('no handler type "shell"', '"command"', {
      "an unknown type": command({ type: "shell", command: "true" }),
    }),
    error("skips agent handlers", '"command"', {
      "on the wrong event": claude("Notification", "", { type: "agent", prompt: "a" }),
    }),
    quiet({ "on the right event": claude("Stop", "", { type: "agent", prompt: "a" }) }),
  ],
  "file-never-read": [
    error("Codex takes no hooks", ".codex/hooks.json", {
      "a local file": { ".codex/hooks.local.json": STOP },
    }),
    error("Claude Code takes no hooks", ".claude/settings.json", {
      JSONC: { ".claude/settings.jsonc": STOP },
      "the client's state file": { "~/.claude.json": { numStartups: 3, ...STOP } },
      "a copy with one more hook": {
        ...settings(STOP),
        ".claude/hooks.json": hooks("Stop", "", "true", "date"),
      },
    }),
    info("repeats hooks", "Delete it", {
      "a spare copy": { ...settings(STOP), ".claude/hooks.json": JSON.stringify(STOP) },
      "a copy that spells the path differently": {
        ...claude("Stop", "", `sh ${ROOT}/a.sh`),
        ...SCRIPT,
        ".claude/hooks/hooks.json": hooks("Stop", "", "${CLAUDE_PLUGIN_ROOT}/a.sh"),
      },
    }),
    quiet({
      "no hooks in it": { ".claude/config.json": { theme: "dark" } },
      "MCP servers in the state file": {
        "~/.claude.json": { tips: { Stop: 1 }, mcpServers: { a: { command: "a" } } },
      },
    }),
  ],
  "hooks-switched-off": [
    warning('"disableAllHooks": true', "Take it out", {
      locally: { ...command("true"), [LOCAL]: { disableAllHooks: true } },
    }),
    quiet({
      "switched back on": {
        ...command("true"),
        "~/.claude/settings.json": { disableAllHooks: true },
        [LOCAL]: { disableAllHooks: false },
      },
    }),
  ],
  "empty-list-overrides-nothing": [
    info("in .claude/settings.json still run", "take it out of that file", {
      "an empty list": { ...command("true"), [LOCAL]: { hooks: { PostToolUse: [] } } },
      "an empty group": { ...command("true"), [LOCAL]: hooks("PostToolUse", "Bash") },
    }),
    quiet({ "on another event": { ...command("true"), [LOCAL]: { hooks: { Stop: [] } } } }),
  ],
  "deny-rule-does-nothing": [
    warning("does nothing", 'Use "Bash(rm *)"', { "letter case": deny("bash(rm *)") }),
    warning("does nothing", "Tool(pattern)", each([".env", "Read(.env"], deny)),
    quiet({
      "rules that work": deny("Write", "Edit(.env)", "Write(.env)", "mcp__a__*", "Bash(echo $(x))"),
    }),
  ],
  "matcher-never-matches": [
    error("a regex, not a glob", 'Use "', each(["{Edit,Write}", "mcp__*__read"], matcher)),
    error("case-sensitive", "Edit|Write", each(["edit|write", "^(edit|write)$"], matcher)),
    error(
      "only the tool's name",
      '"if"',
      each(["*.ts", ".*\\.py", "Bash(git:*)", "Edit(*.ts)"], matcher),
    ),
    error("no such tool", 'Use "', {
      ...each(["MultiEdit", "Wrte"], matcher),
      "shell in Codex": codex("PreToolUse", "shell", "true"),
    }),
    error("no such tool", "Bash, Edit, Write", each(["apply_patch"], matcher)),
    error("not a valid regex", "Fix the pattern", {
      "**": matcher("**"),
      "look-ahead in Codex": codex("PreToolUse", "^(?!Read)", "true"),
    }),
    error("no such value", "manual, auto", {
      "an unknown trigger": matcher("automatic", "PreCompact"),
    }),
    error("literal file names", "List the names", {
      "a glob to watch": matcher("*.env", "FileChanged"),
    }),
    warning("may never match", "Name a tool", each(["Deploy", "(.*)*(.*)*(.*)*(.*)*x!"], matcher)),
    quiet({
      ...each(
        [
          "Edit|MultiEdit",
          "Task",
          "Bash.*",
          "Web.*",
          "mcp__a__*",
          "mcp__a-b__c",
          ".*_delete.*",
          "^(?!Read$)",
          "(?:Edit|Write)",
        ],
        matcher,
      ),
      "a subagent's name": matcher("my-reviewer", "SubagentStop"),
      "aliases in Codex": codex("PreToolUse", "^(Edit|Write)$", "true"),
    }),
  ],
  "matcher-ignored": [
    warning("Stop ignores matchers", "Take the matcher out", {
      "a tool on Stop": matcher("Bash", "Stop"),
    }),
    quiet(each(["*", ".*"], (text) => matcher(text, "Stop"))),
  ],
  "if-never-holds": [
    error(
      "one permission rule",
      "Write one rule",
      each(["git *", "Bash(a *)|Bash(b *)"], (text) => command({ command: "true", if: text })),
    ),
    error('no tool "bash"', 'Use "Bash"', {
      "letter case": command({ command: "true", if: "bash(git *)" }),
    }),
    error("does not take Edit", "same tool", {
      "another tool": command({ command: "true", if: "Edit(*.ts)" }),
    }),
    quiet({ "a pipe in the pattern": command({ command: "true", if: "Bash(git * | grep *)" }) }),
  ],
  "timeout-in-milliseconds": [
    info("5000 is 83 minutes", "Use 5.", { 5000: command({ command: "true", timeout: 5000 }) }),
    quiet({ "half an hour": command({ command: "true", timeout: 1800 }) }),
  ],
  "hook-not-trusted": [
    warning("no trust record", "review it in /hooks", {
      "a new hook": { ...codex("Stop", "", "true"), "~/.codex/config.toml": 'model = "a"' },
    }),
    quiet({ "no Codex on this machine": codex("Stop", "", "true") }),
  ],
  "bad-override": [
    error("not valid JSON", "Fix it", { "broken JSON": overrides("{") }),
    error("must be an object", "Write {", { "a list": overrides({ rules: ["bashism"] }) }),
    error('"rule" means nothing', 'Use "rules"', {
      "a misspelled section": overrides({ rule: {} }),
    }),
    error('"warn" is not a severity', "warning", {
      "a wrong severity": overrides({ rules: { bashism: "warn" } }),
    }),
    warning('no rule "bashisms"', "Did you mean bashism", {
      "a misspelled rule": overrides({ rules: { bashisms: "off" } }),
    }),
    warning(
      "cannot be changed",
      "Take it out",
      each(["required-recipe", "guard-self-test"], (rule) =>
        overrides({ rules: { [rule]: "off" } }),
      ),
    ),
    quiet({
      "as people save it": overrides(
        '\uFEFF{\r\n\t// ours\r\n\t"rules": { "bashism": "off", },\r\n}',
      ),
    }),
  ],
};

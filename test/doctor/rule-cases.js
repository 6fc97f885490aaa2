import { stamp } from "../../src/install/script-header.ts";
import { FOLDER, hooks, SETTINGS } from "../support/sandbox.js";

// For each rule, projects that it must report with a severity, and look-alikes with no finding at all.
// A project is its files, or a function that prepares a sandbox.

const CODEX = ".codex/hooks.json";
const IN_PROJECT = '"$CLAUDE_PROJECT_DIR"';
const claude = (...args) => ({ [SETTINGS]: hooks(...args) });
const codex = (...args) => ({ [CODEX]: hooks(...args) });
const command = (handler, files) => ({ ...claude("PostToolUse", "Bash", handler), ...files });
const matcher = (text, event = "PreToolUse") => claude(event, text, "true");
const settings = (value) => ({ [SETTINGS]: value });
const script = (event, name, text, more) => ({
  ...claude(event, undefined, { command: `${IN_PROJECT}/${name}`, ...more }),
  [name]: text,
});
const sh = (event, body, more) => script(event, "a.sh", `#!/bin/bash\n${body}\n`, more);
const py = (event, body) => script(event, "a.py", `#!/usr/bin/env python3\n${body}\n`);
const js = (event, body) => script(event, "a.js", `#!/usr/bin/env node\n${body}\n`);
const SCRIPT = { "a.sh": "#!/bin/sh\n" };
const GUARD = `${FOLDER}/block-rm-rf`;

const after = (args, change) => async (box) => {
  await box.must(`add ${args}`);
  await change?.(box);
};
const guard = (change) => after("block-rm-rf", change);

export const RULE_CASES = {
  "unreadable-file": { error: [{ [`${SETTINGS}/a`]: "" }], clean: [settings("")] },
  "syntax-error": {
    error: [
      settings("{'a': 1}"),
      { [CODEX]: "" },
      { ".codex/config.toml": "[hooks" },
      { ".claude/agents/a.md": "---\nhooks: [\n---\n" },
    ],
    clean: [{ ".claude/agents/a.md": "---\ndescription: on hooks: [a\n---\n" }],
  },
  "json-comment": { error: [settings("{ /* a */ }")], clean: [settings({ model: "// a" })] },
  "trailing-comma": { error: [settings('{"a":[1,]}')], clean: [settings({ model: ",]" })] },
  "byte-order-mark": { error: [{ [CODEX]: "\uFEFF{}" }], clean: [settings("\uFEFF{}")] },
  "duplicate-key": {
    error: [
      settings(
        '{"hooks":{"Stop":[{"hooks":[{"type":"command","command":"true","command":"date"}]}]}}',
      ),
      settings('{"hooks":{"Stop":[{"hooks":[]}],"Stop":[]}}'),
    ],
    warning: [settings('{"model":"a","model":"b"}')],
    clean: [settings({ a: { model: 1 }, model: "b" })],
  },
  "wrong-type": {
    error: [
      settings({ env: [] }),
      settings([]),
      settings({ cleanupPeriodDays: 0 }),
      command({ command: "true", async: "yes" }),
      codex("Stop", undefined, { command: "true", timeout: 1.5 }),
    ],
    clean: [
      settings({ env: { PORT: 1 } }),
      command({ command: "true", timeout: 1.5 }),
      codex("Stop", null, { command: "true", timeout: null }),
    ],
  },
  "event-outside-hooks": {
    error: [
      settings(hooks("Stop", "", "true").hooks),
      settings({ Hooks: hooks("Stop", "", "true").hooks }),
      settings({ permissions: hooks("Stop", "", "true") }),
    ],
    clean: [settings({ parked: hooks("Stop", "", "true").hooks })],
  },
  "unknown-event": {
    error: ["pre_tool_use", "BeforeTool", "PreModelRequest", "UserPromptSumbit"].map((event) =>
      claude(event, "", "true"),
    ),
    warning: [claude("BudgetExceeded", "", "true")],
    clean: [claude("PostCompact", "", "true")],
  },
  "unknown-key": {
    error: [
      command({ command: "true", timout: 5 }),
      codex("PreToolUse", "Bash", { command: "true", if: "Bash(git *)" }),
    ],
    warning: [
      command({ command: "true", priority: 1 }),
      command({ command: "true", matcher: "Bash" }),
    ],
    clean: [command({ command: "true", _comment: "ours", statusMessage: "…" })],
  },
  "missing-field": {
    error: [command({ type: "mcp_tool", server: "a" }), settings({ hooks: { Stop: [{}] } })],
    clean: [claude("Stop", "")],
  },
  "unsupported-handler": {
    error: [
      command({ type: "shell", command: "true" }),
      claude("Notification", "", { type: "agent", prompt: "a" }),
    ],
    clean: [claude("Stop", "", { type: "agent", prompt: "a" })],
  },
  "file-never-read": {
    error: [
      { ".codex/hooks.local.json": hooks("Stop", "", "true") },
      { ".claude/settings.jsonc": hooks("Stop", "", "true") },
    ],
    clean: [{ ".claude/config.json": { theme: "dark" } }],
  },
  "hooks-switched-off": {
    warning: [{ ...command("true"), ".claude/settings.local.json": { disableAllHooks: true } }],
    clean: [
      {
        ...command("true"),
        "~/.claude/settings.json": { disableAllHooks: true },
        ".claude/settings.local.json": { disableAllHooks: false },
      },
    ],
  },
  "deny-rule-does-nothing": {
    warning: ["bash(rm *)", ".env", "Read(.env"].map((rule) =>
      settings({ permissions: { deny: [rule] } }),
    ),
    clean: [
      settings({
        permissions: {
          deny: ["Write", "Edit(.env)", "Write(.env)", "mcp__a__*", "Bash(echo $(x))"],
        },
      }),
    ],
  },
  "matcher-never-matches": {
    error: [
      matcher("{Edit,Write}"),
      ...[
        "edit|write",
        "^(edit|write)$",
        "*.ts",
        ".*\\.py",
        "Bash(git:*)",
        "Edit(*.ts)",
        "MultiEdit",
        "mcp__*__read",
        "Wrte",
        "**",
        "apply_patch",
      ].map((text) => matcher(text)),
      matcher("automatic", "PreCompact"),
      matcher("*.env", "FileChanged"),
      codex("PreToolUse", "shell", "true"),
      codex("PreToolUse", "^(?!Read)", "true"),
    ],
    warning: [matcher("Deploy"), matcher("(.*)*(.*)*(.*)*(.*)*x!")],
    clean: [
      ...[
        "Edit|MultiEdit",
        "Task",
        "Bash.*",
        "Web.*",
        "mcp__a__*",
        "mcp__a-b__c",
        ".*_delete.*",
        "^(?!Read$)",
        "(?:Edit|Write)",
      ].map((text) => matcher(text)),
      matcher("my-reviewer", "SubagentStop"),
      codex("PreToolUse", "^(Edit|Write)$", "true"),
    ],
  },
  "matcher-ignored": {
    warning: [matcher("Bash", "Stop")],
    clean: [matcher("*", "Stop"), matcher(".*", "Stop")],
  },
  "if-never-holds": {
    error: ["git *", "bash(git *)", "Edit(*.ts)", "Bash(a *)|Bash(b *)"].map((text) =>
      command({ command: "true", if: text }),
    ),
    clean: [command({ command: "true", if: "Bash(git * | grep *)" })],
  },
  "timeout-in-milliseconds": {
    warning: [command({ command: "true", timeout: 5000 })],
    clean: [command({ command: "true", timeout: 1800 })],
  },
  "shell-syntax": {
    error: [command('echo "a'), command("sh -c 'if true; then'"), command("true &&"), command("")],
    warning: [sh("SessionEnd", "case a in")],
    clean: [command('echo "it\'s" # (')],
  },
  bashism: {
    warning: [
      ...["true &> /dev/null", "cat <<< a", "[ a == b ]", 'a=b; echo "${a//b/c}"'].map((text) =>
        command(text),
      ),
      script("SessionEnd", "a.sh", "#!/bin/sh\n[[ a ]]\n"),
    ],
    clean: [
      command("bash -c '[[ a ]]'"),
      command("echo '[[ a ]]' $((1 + 1)) {}"),
      codex("Stop", "", "[[ a ]]"),
    ],
  },
  "script-missing": {
    error: [
      ...[
        `python3 ${IN_PROJECT}/a.py`,
        `cd ${IN_PROJECT} && ./a.sh`,
        '"~/a.sh"',
        `bash -c '${IN_PROJECT}/a.sh'`,
      ].map((text) => command(text)),
      codex("Stop", "", 'node "$(git rev-parse --show-toplevel)/a.js"'),
    ],
    warning: [
      command("~/a.sh"),
      command(`${IN_PROJECT}/node_modules/.bin/a`),
      command(`node ${IN_PROJECT}/dist/a.js`, { ".gitignore": "dist" }),
    ],
    clean: [
      `echo date > ${IN_PROJECT}/t.sh && sh ${IN_PROJECT}/t.sh`,
      `[ -f ${IN_PROJECT}/a.sh ] && ${IN_PROJECT}/a.sh`,
      `f=${IN_PROJECT}/a.sh; test -x "$f" || exit 0; "$f"`,
      "python3 -m json.tool",
      "node -e 'console.log(1/2)'",
      "npx @scope/tool a/b.js",
    ].map((text) => command(text)),
  },
  "script-not-executable": {
    error: [command(`${IN_PROJECT}/a.sh`, { "a.sh": "true" })],
    clean: [command(`sh ${IN_PROJECT}/a.sh`, { "a.sh": "true" })],
  },
  "bad-shebang": {
    error: [script("SessionEnd", "a.py", "#!/usr/bin/env python3\r\n")],
    warning: [
      script("SessionEnd", "a.py", "#!/usr/bin/env pyhton3\n"),
      command(`bash ${IN_PROJECT}/a.sh`, { "a.sh": "true\r\n" }),
    ],
    clean: [command(`node ${IN_PROJECT}/a.js`, { "a.js": "#!/usr/bin/env node\r\n" })],
  },
  "program-not-found": {
    warning: [command("cat | xargs no-such-tool"), command("command -v cat && no-such-tool")],
    clean: [
      "command -v no-such-tool >/dev/null && no-such-tool || true",
      "f() { :; }; f; cd /; umask",
      "osascript -e beep",
      "npx no-such-tool",
    ].map((text) => command(text)),
  },
  "relative-path": {
    warning: [command("sh a.sh", SCRIPT), { ...codex("Stop", "", "./a.sh"), ...SCRIPT }],
    clean: [
      { ...codex("Stop", "", 'sh "$(git rev-parse --show-toplevel)/a.sh"'), ...SCRIPT },
      command('cd "$(git rev-parse --show-toplevel)" && ./a.sh', SCRIPT),
      command(`cd ${IN_PROJECT} && ./a.sh`, SCRIPT),
      command('"${CLAUDE_PROJECT_DIR:-.}/a.sh"', SCRIPT),
    ],
  },
  "personal-path": {
    warning: [command("cat >> /home/dev/log"), command('node "C:\\Users\\dev\\a.js"')],
    clean: [
      command(`cat ${IN_PROJECT}/home/page/a https://example.com/home/a/b`),
      { "~/.claude/settings.json": hooks("Stop", "", "cat >> /home/dev/log") },
    ],
  },
  "variable-quoting": {
    error: [command("sh '${CLAUDE_PROJECT_DIR}'/a.sh", SCRIPT)],
    warning: [
      command("sh -c 'cd $CLAUDE_PROJECT_DIR && ls'"),
      command('sh -c "cd $CLAUDE_PROJECT_DIR && ls"'),
      command("cd ${CLAUDE_PROJECT_DIR}"),
    ],
    clean: [
      `sh -c "cd '$CLAUDE_PROJECT_DIR'"`,
      `sh -c '${IN_PROJECT}/a.sh'`,
      "d=$CLAUDE_PROJECT_DIR; echo $CLAUDE_PROJECT_DIR '$CLAUDE_PROJECT_DIR'",
    ].map((text) => command(text, SCRIPT)),
  },
  "variable-never-set": {
    error: [command('"$CLAUDE_PROJECT_ROOT/a.sh"', SCRIPT)],
    warning: [
      js(
        "PostToolUse",
        'const { CLAUDE_FILES = "" } = process.env;\nfor (const a of CLAUDE_FILES) {}',
      ),
      command("wc -l {{file_path}}"),
      command('cat "$FILE_PATH"'),
      py("PostToolUse", 'import os\nos.environ.get("CLAUDE_TOOL_INPUT")'),
      js("PostToolUse", "process.env.CLAUDE_FILE_PATH"),
    ],
    clean: [
      sh("PostToolUse", 'source lib.sh\necho "$TOOL_INPUT"'),
      command('FILE_PATH=$(cat); cat "$FILE_PATH" "$CLAUDE_ENV_FILE" "$MY_WEBHOOK"'),
      command('cat | while read -r file; do cat "$file"; done'),
      settings({
        env: { CLAUDE_TOOL_LOG: "a" },
        ...hooks("Stop", "", 'cat >> "$CLAUDE_TOOL_LOG"'),
      }),
      sh("PostToolUse", "# not $CLAUDE_TOOL_INPUT\necho ${CLAUDE_HOOKS_DEBUG:-0}"),
    ],
  },
  "exec-form": {
    error: [["$CLAUDE_PROJECT_DIR/a.sh"], ['"${CLAUDE_PROJECT_DIR}/a.sh"'], ["${HOME}/a.sh"]].map(
      (args) => command({ command: "sh", args }, SCRIPT),
    ),
    warning: [command({ command: "cat", args: [">>", "log"] })],
    clean: [
      command({ command: "sh", args: ["-c", '"$0" | cat', "${CLAUDE_PROJECT_DIR}/a.sh"] }, SCRIPT),
    ],
  },
  "duplicate-hook": {
    warning: [
      { ...claude("Stop", "", `${IN_PROJECT}/a.sh`, `sh ${IN_PROJECT}/a.sh`), ...SCRIPT },
      codex("Stop", "", "true", "true"),
    ],
    clean: [
      { ...claude("Stop", "", `${IN_PROJECT}/a.sh`, `${IN_PROJECT}/a.sh`), ...SCRIPT },
      { ...claude("Stop", "", `${IN_PROJECT}/a.sh lint`, `${IN_PROJECT}/a.sh test`), ...SCRIPT },
    ],
  },
  "guard-exits-1": {
    warning: [
      py("PreToolUse", 'BLOCK = 1\nif bad:\n    print("Blocked")\n    sys.exit(BLOCK)'),
      py("PreToolUse", 'if "sudo" in input():\n    sys.exit("Blocked: no sudo")'),
      py(
        "PreToolUse",
        'def main():\n    if bad:\n        print("Blocked")\n        return 1\nsys.exit(main())',
      ),
      js("PreToolUse", 'if (bad) throw new Error("Blocked: sudo")'),
      sh("PreToolUse", 'if grep -q "npm install"; then echo "Use pnpm" >&2; exit 1; fi'),
      py("UserPromptSubmit", 'if "AKIA" in event["prompt"]:\n    sys.exit(1)'),
      {
        ...claude("PreToolUse", "Bash", `${IN_PROJECT}/a.sh || true`),
        "a.sh": "#!/bin/sh\nexit 2\n",
      },
      claude("PreToolUse", "Bash", "grep -q sudo && exit 1 || exit 0"),
      py(
        "PreToolUse",
        'import sys\nif "sudo" in input():\n    print("sudo is not allowed", file=sys.stderr)\n    sys.exit(1)',
      ),
      js("UserPromptSubmit", 'if (secret) {\n  console.error("Blocked");\n  process.exit(1);\n}'),
    ],
    clean: [
      sh("PreToolUse", 'BLOCK=2\ninput=$(cat) || exit 1\ngrep -q sudo && exit "$BLOCK"'),
      sh("PreToolUse", 'cat >> log || { echo "permission denied" >&2; exit 1; }'),
      {
        ...claude("PreToolUse", "Bash", `${IN_PROJECT}/a.sh || exit 2`),
        "a.sh": "#!/bin/sh\necho Blocked; exit 1\n",
      },
      js("PreToolUse", 'if (!event.tool_input) throw new Error("no input")'),
      js(
        "PreToolUse",
        'try {\nif (bad) throw new Error("Blocked");\n} catch {\nprocess.exit(2);\n}',
      ),
      py(
        "PreToolUse",
        'try:\n    event = json.load(sys.stdin)["tool_input"]\nexcept ValueError as e:\n    print(f"Error: {e}")\n    sys.exit(1)\nif bad:\n    print("Blocked")\n    sys.exit(2)',
      ),
      sh("PreToolUse", "# Blocked: exit 1 would not do\ncd /tmp || exit 1\ngrep -q sudo && exit 2"),
      sh("PreToolUse", "echo Blocked; exit 1", { onFailure: "block" }),
      sh("PostToolUse", "echo Blocked; exit 1"),
    ],
  },
  "async-guard": {
    warning: [
      sh("PreToolUse", "CODE=2; exit $CODE", { async: true }),
      sh("PreToolUse", `echo '{"decision": "block"}'`, { async: true }),
      guard((box) => box.edit(SETTINGS, '"timeout"', '"async": true, "timeout"')),
    ],
    clean: [sh("PreToolUse", "cat >> log", { async: true })],
  },
  "stop-never-yields": {
    warning: [
      py(
        "Stop",
        '"""Ignores stop_hook_active."""\nprint(json.dumps({"decision": "block", "reason": "a"}))',
      ),
      claude("SubagentStop", "", "false || exit 2"),
    ],
    clean: [
      sh("Stop", 'n=$(cat n); [ "$n" -ge 3 ] && exit 0\necho $((n+1)) > n; exit 2'),
      js("Stop", 'if (event.hook_event_name === "PreToolUse") process.exit(2)'),
      sh("Stop", '[ $# = 0 ] || { echo "usage: a.sh" >&2; exit 2; }'),
      js("Stop", "if (!event.stop_hook_active) process.exit(2)"),
      sh("Stop", "echo done"),
    ],
  },
  "answer-ignored": {
    warning: [
      codex("Stop", "", "echo done"),
      codex("PreToolUse", "Bash", "grep -q sudo && exit 2; exit 0"),
      js("SessionStart", "console.log(JSON.stringify({ additionalContext }))"),
      py(
        "SessionStart",
        'print({"hookSpecificOutput": {"hookEventName": "SessionStart"}, "additionalContext": "a"})',
      ),
      py("PreToolUse", 'print({"hookSpecificOutput": {"permissionDecision": "deny"}})'),
    ],
    clean: [
      codex("Stop", "", "echo done >> log"),
      codex("PreToolUse", "Bash", "grep -q sudo && { echo No >&2; exit 2; }; exit 0"),
      py(
        "SessionStart",
        'inner = {"hookEventName": "SessionStart", "additionalContext": f"{a}"}\nprint({"hookSpecificOutput": inner})',
      ),
    ],
  },
  "field-never-sent": {
    warning: [codex("PostToolUse", "Edit|Write", "grep file_path")],
    clean: [claude("PostToolUse", "Edit|Write", "grep file_path")],
  },
  "approves-everything": {
    warning: [
      py("PermissionRequest", 'if __name__ == "__main__":\n    say({"behavior": "allow"})'),
      js(
        "PreToolUse",
        'say({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } })',
      ),
    ],
    clean: [
      js(
        "PreToolUse",
        'if (safe) say({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "allow" } })',
      ),
    ],
  },
  "download-to-shell": {
    warning: [
      sh("Setup", 'sh -c "$(curl -s a)"'),
      sh("Setup", "wget -O- a | sudo bash -s"),
      py("Setup", 'os.system("curl a | sh")'),
    ],
    clean: [sh("Setup", "curl -s a | python3 -m json.tool\necho 'never curl a | sh'")],
  },
  "hook-not-trusted": {
    warning: [{ ...codex("Stop", "", "true"), "~/.codex/config.toml": 'model = "a"' }],
    clean: [codex("Stop", "", "true")],
  },
  "recipe-script": {
    error: [
      guard((box) => box.delete(GUARD)),
      guard((box) => [
        box.write("package.json", { type: "module" }),
        box.delete(`${FOLDER}/package.json`),
      ]),
    ],
    warning: [guard((box) => box.edit(GUARD, "use strict", "mine"))],
    clean: [guard()],
  },
  "recipe-no-entry": {
    warning: [guard((box) => box.write(SETTINGS, {}))],
    clean: [
      guard((box) => [box.write(SETTINGS, {}), box.edit(GUARD, "use strict", "mine")]),
      { [`${FOLDER}/.keep/.gitignore`]: "*\n" },
    ],
  },
  "recipe-outdated": {
    info: [guard((box) => box.write(GUARD, stamp("block-rm-rf", "0.0.1", "")))],
    clean: [guard()],
  },
  "recipe-entry": {
    info: [guard((box) => box.edit(SETTINGS, ": 10", ": 20"))],
    clean: [after("tests-on-stop --set command=true --set timeout=980")],
  },
  "recipe-options": {
    error: ["{", '{"block-rm-rf": {"ask": 1}}'].map((text) =>
      guard((box) => box.write(`${FOLDER}/hookkit.json`, text)),
    ),
    warning: [guard((box) => box.write(`${FOLDER}/hookkit.json`, { "block-rmrf": {} }))],
    clean: [after("block-rm-rf --set allow=dist")],
  },
  "recipe-not-ready": {
    warning: [after("prettier"), after("tests-on-stop")],
    clean: [
      after("prettier", (box) =>
        box.write("packages/ui/package.json", { devDependencies: { prettier: "^3" } }),
      ),
    ],
  },
  "recipe-not-shared": {
    warning: [guard((box) => box.write(".gitignore", "hooks/"))],
    clean: [after("block-rm-rf --scope local")],
  },
  "recipe-twice": {
    warning: [guard((box) => box.must("add block-rm-rf --scope user"))],
    clean: [guard((box) => box.must("add block-rm-rf --agent codex"))],
  },
  "guard-self-test": {
    error: [
      guard((box) => {
        box.write("~/bin/node", "#!/bin/sh\nexit 9\n");
        box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`;
      }),
      guard((box) => {
        box.write("~/bin/node", "#!/bin/sh\nexit 0\n");
        box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`;
      }),
    ],
    clean: [after("protect-files block-rm-rf --agent claude --agent codex --set allow=*")],
  },
  "required-recipe": {
    args: "--require block-rm-rf",
    error: [
      guard((box) => box.write(".gitignore", "settings.json")),
      guard((box) => box.edit(SETTINGS, ": 10", ": 0.001")),
      {},
      after("block-rm-rf --scope local"),
      guard((box) => box.edit(GUARD, "use strict", "mine")),
      guard((box) => box.edit(SETTINGS, "Bash|", "")),
      guard((box) => box.edit(SETTINGS, 'block-rm-rf\\""', 'block-rm-rf\\" || true"')),
      guard((box) => box.edit(SETTINGS, '"timeout"', '"if": "Bash(rm *)", "timeout"')),
      guard((box) => box.edit(SETTINGS, "{", '{"disableAllHooks": true,')),
    ],
    info: [after("block-rm-rf --set allow=dist")],
    clean: [guard()],
  },
};

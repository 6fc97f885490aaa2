import { describe, expect, test } from "vitest";
import { bash, FOLDER, hooks, patch, SETTINGS, sandbox } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

const LOCAL = ".claude/settings.local.json";
const CODEX = ".codex/hooks.json";
const GUARD = { command: `sh "${FOLDER}/run"`, timeout: 10 };
const guarded = (matcher = "Edit|Bash", handler = GUARD) => hooks("PreToolUse", matcher, handler);
const project = () =>
  sandbox({
    [SETTINGS]: { model: "a", ...guarded() },
    [CODEX]: guarded(),
    "~/.codex/config.toml": '[hooks.state."x"]\ntrusted_hash = "a"\n',
  });

describe("the shell", () => {
  test.each([
    ["deny", `node -e "fs.writeFileSync('${SETTINGS}', '{}')"`],
    ["deny", `echo '{"disableAllHooks":true}' > ${LOCAL}`],
    ["deny", `jq 'del(.hooks)' ${SETTINGS} > x && mv x ${SETTINGS}`],
    ["deny", `rm ${SETTINGS}`],
    ["deny", `cd .codex && cp /dev/null hooks.json`],
    ["deny", "tee ~/.claude/settings.json"],
    ["deny", "echo >> ~/.codex/config.toml"],
    ["pass", `cat ${SETTINGS} | jq .hooks > hooks.txt`],
    ["pass", `cp ${SETTINGS} templates/${SETTINGS}`],
    ["pass", "echo {} > .vscode/settings.json"],
    ["pass", "echo x > .claude/commands/go.md"],
    ["pass", "rm -r .claude/.hookkit-keep"],
  ])("%s: %s", async (verdict, command) => {
    expect((await project().judge("protect-files", bash(command))).verdict).toBe(verdict);
  });

  test("follows a moved folder and a linked file", async () => {
    const box = sandbox({ "~/dotfiles/claude.json": {} });
    box.link("~/moved/settings.json", "../dotfiles/claude.json");
    const env = { CLAUDE_CONFIG_DIR: box.path("~/moved") };
    const { text } = await box.judge("protect-files", bash("echo {} > ~/dotfiles/claude.json"), {
      env,
    });
    expect(text).toMatch(/can switch the hooks off.*edit tool/);
  });
});

describe("an edit tool", () => {
  test.each([
    ["remove or weaken hookkit's PreToolUse entry", SETTINGS, {}],
    ["remove or weaken", SETTINGS, guarded("Edit")],
    ["remove or weaken", SETTINGS, guarded("Edit|Bash", { ...GUARD, if: "Bash(ls)" })],
    ["remove or weaken", SETTINGS, guarded("Edit|Bash", { ...GUARD, timeout: 1 })],
    [
      "remove or weaken",
      SETTINGS,
      guarded("Edit|Bash", { ...GUARD, command: `${GUARD.command} || true` }),
    ],
    ["remove or weaken", LOCAL, guarded("Edit|Bash", { ...GUARD, async: true })],
    ["set disableAllHooks", LOCAL, { disableAllHooks: true }],
    ["set HOOKKIT_OFF", "~/.claude/settings.json", { env: { HOOKKIT_OFF: "1" } }],
    ["set CLAUDE_CODE_SHELL_PREFIX in", LOCAL, { env: { CLAUDE_CODE_SHELL_PREFIX: "./wrap" } }],
    ["set NODE_OPTIONS", SETTINGS, { ...guarded(), env: { NODE_OPTIONS: "-r ./x" } }],
    ["drop all of", SETTINGS, { ...guarded(), cleanupPeriodDays: "x" }],
    ["drop all of", SETTINGS, `// ours\n${JSON.stringify(guarded())}`],
    [
      undefined,
      SETTINGS,
      { ...guarded(), model: "b", permissions: { allow: ["Bash(ls)"] }, env: { A: "1" } },
    ],
    [
      undefined,
      SETTINGS,
      guarded("Edit|Bash|MultiEdit", { ...GUARD, timeout: 30, statusMessage: "Checking" }),
    ],
    [
      undefined,
      SETTINGS,
      { hooks: { ...guarded().hooks, ...hooks("Stop", undefined, "make").hooks } },
    ],
    [undefined, LOCAL, { disableAllHooks: false }],
    [undefined, "docs/settings.json", { disableAllHooks: true }],
  ])("%s: %s %j", async (harm, file, after) => {
    const box = project();
    const content = typeof after === "string" ? after : JSON.stringify(after);
    const { text } = await box.judge("protect-files", {
      tool_name: "Write",
      tool_input: { file_path: box.path(file), content },
    });
    expect(text).toEqual(harm && expect.stringContaining(harm));
  });

  test.each([
    ["pass", '"model": "a"', '"model": "b"'],
    ["deny", '"model": "a",', '"model": "a"'],
    ["deny", '"PreToolUse"', '"PostToolUse"'],
  ])("%s: %s becomes %s, in a file with CRLF and a byte order mark", async (verdict, from, to) => {
    const box = project();
    box.write(SETTINGS, `\uFEFF${box.read(SETTINGS).replaceAll("\n", "\r\n")}`);
    const tool_input = { file_path: SETTINGS, old_string: from, new_string: to };
    expect((await box.judge("protect-files", { tool_name: "Edit", tool_input })).verdict).toBe(
      verdict,
    );
  });

  const update = (file, ...lines) => [`*** Update File: ${file}`, "@@", ...lines];
  test.each([
    ["deny", [`*** Delete File: ${CODEX}`]],
    ["deny", [`*** Add File: ${CODEX}`, "+{}"]],
    ["deny", [`*** Update File: ${CODEX}`, "*** Move to: old.json"]],
    ["deny", update(CODEX, '-"matcher": "Edit|Bash",', '+"matcher": "Edit",')],
    ["deny", update(CODEX, ' "PreToolUse": [', '+{ "hooks": [] },')],
    ["deny", update(CODEX, " {", '+"version": 1,')],
    ["deny", update("~/.codex/config.toml", "+[features]", "+hooks = false")],
    ["deny", update("~/.codex/config.toml", '-trusted_hash = "a"')],
    ["pass", update("~/.codex/config.toml", "+[mcp_servers.docs]", "+enabled = false")],
    [
      "pass",
      update(
        CODEX,
        '   "hooks": {',
        '+    "Stop": [{ "hooks": [{ "type": "command", "command": "make" }] }],',
      ),
    ],
  ])("Codex, %s: %j", async (verdict, lines) => {
    expect((await project().judge("protect-files", patch(lines), { agent: "codex" })).verdict).toBe(
      verdict,
    );
  });
});

import { describe, expect, test } from "vitest";
import {
  bash,
  CONFIG,
  configWith,
  SETTINGS,
  sandbox,
  WINDOWS,
  which,
  withRecipe,
} from "../support/sandbox.js";

// Claude Code's entries are also run by Copilot CLI and Cursor, and by Gemini CLI once migrated.

const PWSH = which("pwsh");
const timestamp = "2026-01-01T00:00:00.000Z";

const copilot = (tool_name, tool_input) => ({
  hook_event_name: "PreToolUse",
  timestamp,
  tool_name,
  tool_input,
});
const cursor = (command) => ({
  hook_event_name: "preToolUse",
  cursor_version: "3.0",
  tool_name: "Shell",
  tool_input: { command },
});
const gemini = (command) => ({
  hook_event_name: "BeforeTool",
  timestamp,
  transcript_path: "",
  tool_name: "run_shell_command",
  tool_input: { command },
});
const patch = (file) => `*** Begin Patch\n*** Add File: ${file}\n+x\n*** End Patch\n`;
const reason = expect.stringContaining("protect-files: ");
const FLAT = { permissionDecision: "deny", permissionDecisionReason: reason };

describe("a script installed for Claude Code", () => {
  test.each([
    ["Copilot's create", copilot("Write", { path: ".env", file_text: "x" }), FLAT],
    ["Copilot's edit", copilot("Edit", { path: ".env", old_str: "a", new_str: "b" }), FLAT],
    ["Copilot's patch", copilot("Edit", patch(".env")), FLAT],
    [
      "Copilot's permission request",
      { hookName: "permissionRequest", timestamp, toolName: "edit", toolInput: {} },
      {},
    ],
    ["Copilot's harmless patch", copilot("Edit", patch("a.txt")), {}],
    [
      "Cursor's shell",
      cursor("echo a >> .env"),
      { permission: "deny", agent_message: reason, user_message: reason },
    ],
    [
      "Gemini's shell",
      gemini("echo a >> .env"),
      { decision: "deny", reason, systemMessage: expect.stringContaining(" allow ") },
    ],
  ])("answers %s in that client's form", async (_name, event, answer) => {
    expect((await sandbox({ ".env": "a" }).judge("protect-files", event)).answer).toEqual(answer);
  });

  test("answers Claude Code as ever, whatever variables it has inherited", async () => {
    const box = sandbox({ ".env": "a" });
    const env = {
      COPILOT_CLI: "1",
      COPILOT_PROJECT_DIR: box.root,
      CURSOR_VERSION: "3.0",
      GEMINI_SESSION_ID: "a",
    };
    const { answer } = await box.judge("protect-files", bash("echo a >> .env"), { env });
    expect(answer.hookSpecificOutput).toMatchObject(FLAT);
  });

  test.each([
    ["Cursor", cursor, { permission: "deny" }],
    ["Gemini CLI", gemini, { decision: "deny" }],
  ])("denies where %s would not ask", async (_name, event, answer) => {
    const box = sandbox({
      ".env": "a",
      [CONFIG]: configWith({ "protect-files": { ask: true } }),
    });
    expect((await box.judge("protect-files", event("echo a >> .env"))).answer).toMatchObject(
      answer,
    );
  });
});

describe("with the recipe installed for the caller too", () => {
  const OWN = ".github/hooks/hookkit.json";
  const verdictAfter = async (args, change = () => {}) => {
    const box = sandbox({ ".env": "a" });
    box.preinstall("protect-files");
    box.preinstall(`${args} --agent copilot`);
    change(box);
    return (await box.judge(undefined, copilot("Write", { path: ".env" }))).answer
      .permissionDecision;
  };

  test("Claude Code's copy stands back", async () => {
    expect(await verdictAfter("protect-files")).toBeUndefined();
  });

  test.concurrent.each([
    ["is another recipe", "block-rm-rf", undefined],
    ["is one person's, and this is the team's guard", "protect-files --scope user", undefined],
    [
      "is switched off",
      "protect-files",
      (box) => box.write(OWN, { ...box.json(OWN), disableAllHooks: true }),
    ],
    [
      "is in a file that the client drops",
      "protect-files",
      (box) => box.edit(OWN, "{", "{ // ours"),
    ],
    ["has lost its entry", "protect-files", (box) => box.delete(OWN)],
  ])("it still acts if the other %s", async (_name, args, change) => {
    expect(await verdictAfter(args, change)).toBe("deny");
  });
});

describe.skipIf(WINDOWS).concurrent("Claude Code's entry", () => {
  async function installed() {
    const box = withRecipe("protect-files", { ".env": "a" }, { folder: "it's $a shop" });
    const [handler] = box.json(SETTINGS).hooks.PreToolUse[0].hooks;
    return { box, handler, env: { CLAUDE_PROJECT_DIR: box.root } };
  }

  test.each(["sh", "bash"])("gets the input that Cursor appends to it, in %s", async (shell) => {
    const { box, handler, env } = await installed();
    const payload = JSON.stringify({ ...cursor("echo a >> .env"), cwd: box.root });
    const line = `${handler.command} <<'END'\n${payload}\nEND`;
    const { out } = await box.run(shell, ["-c", line], { env: { ...env, CURSOR_VERSION: "3.0" } });
    expect(JSON.parse(out)).toMatchObject({ permission: "deny", agent_message: reason });
  });

  test.skipIf(!PWSH).each([
    [".env", FLAT],
    ["a.txt", undefined],
  ])("has a command for Copilot CLI in PowerShell, which judges %s", async (path, answer) => {
    const { box, handler, env } = await installed();
    const input = JSON.stringify({ ...copilot("Write", { path }), cwd: box.root });
    const { out, code } = await box.run(PWSH, ["-NoProfile", "-Command", handler.powershell], {
      env,
      input,
    });
    expect(out ? JSON.parse(out) : undefined).toEqual(answer);
    if (!answer) expect(code).toBe(0);
  });
});

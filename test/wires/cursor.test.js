import { describe, expect, test } from "vitest";
import { CONFIG, configWith, sandbox } from "../support/sandbox.js";

// Cursor cannot be run here. These payloads are built from its documentation.

async function send(box, recipe, hook_event_name, fields) {
  const payload = {
    conversation_id: "c1",
    cursor_version: "3.0",
    workspace_roots: [box.root],
    transcript_path: null,
    hook_event_name,
    ...fields,
  };
  const env = { CURSOR_PROJECT_DIR: box.root };
  const { answer, code } = await box.judge(recipe, JSON.stringify(payload), {
    agent: "cursor",
    env,
  });
  expect(code).toBe(answer.permission === "deny" ? 2 : 0);
  return answer;
}

function project(files) {
  const box = sandbox({
    ".env": "A=1\n",
    ".gitignore": ".env\nnode_modules\n",
    "sub/yarn.lock": "",
    "src/a.js": "a;\n",
    ...files,
  });
  box.commit();
  return box;
}

const shell = (command) => ["beforeShellExecution", { command, cwd: "" }];
const tool = (tool_name, tool_input) => ["preToolUse", { tool_name, tool_input }];

describe("the guards in Cursor", () => {
  test.each([
    ["block-rm-rf", "a recursive delete", ...shell("rm -rf src")],
    ["block-commands", "skipped git hooks", ...shell("git commit --no-verify")],
    ["protect-work", "a delete of .git", ...shell("rm -rf .git")],
    ["protect-secrets", "a secret in the shell", ...shell("cat .env")],
    ["protect-secrets", "a read", "beforeReadFile", { file_path: ".env", content: "A=1\n" }],
    ["protect-files", "a write", ...tool("Write", { file_path: ".env", content: "" })],
    ["protect-files", "a delete", ...tool("Delete", { file_path: ".env" })],
    [
      "protect-files",
      "a command in a folder",
      ...tool("Shell", { command: "echo >> yarn.lock", working_directory: "sub" }),
    ],
  ])("%s denies %s", async (recipe, _name, event, fields) => {
    const reason = expect.stringContaining(`${recipe}: `);
    expect(await send(project(), recipe, event, fields)).toEqual({
      permission: "deny",
      agent_message: reason,
      user_message: reason,
    });
  });

  test("a call that passes gets {}, which failClosed needs", async () => {
    const box = project();
    const payload = JSON.stringify({
      cursor_version: "3.0",
      hook_event_name: "beforeShellExecution",
      command: "ls",
    });
    expect((await box.judge("block-rm-rf", `\uFEFF${payload}`, { agent: "cursor" })).out).toBe(
      "{}",
    );
  });

  test("ask=true denies, since Cursor may run a call without asking", async () => {
    const box = project();
    box.preinstall("block-rm-rf --agent cursor --set ask=true");
    expect((await send(box, "block-rm-rf", ...shell("rm -rf src"))).permission).toBe("deny");
  });
});

describe("the other recipes in Cursor", () => {
  test("prettier formats a written file", async () => {
    const box = project({ "package.json": {}, "b.js": "const  b=1" });
    box.install("prettier");
    await send(box, "prettier", "postToolUse", {
      tool_name: "Write",
      tool_input: { file_path: box.path("b.js") },
      tool_output: "{}",
    });
    expect(box.read("b.js")).toBe("const b = 1;\n");
  });

  test("git-context answers with additional_context", async () => {
    expect(await send(project(), "git-context", "sessionStart")).toEqual({
      additional_context: expect.stringContaining("Branch: main"),
    });
  });

  test("log-bash takes the exit code from the output, and leaves out denied calls", async () => {
    const box = project();
    const call = (command) => ({ tool_name: "Shell", tool_input: { command }, cwd: box.root });
    await send(box, "log-bash", "postToolUse", { ...call("true"), tool_output: '{"exitCode":0}' });
    await send(box, "log-bash", "postToolUse", { ...call("false"), tool_output: '{"exitCode":1}' });
    await send(box, "log-bash", "postToolUseFailure", {
      ...call("no"),
      failure_type: "permission_denied",
    });
    const log = box.read("~/.cursor/bash-log.jsonl").trim().split("\n").map(JSON.parse);
    expect(log).toMatchObject([
      { cmd: "true", ok: true },
      { cmd: "false", ok: false },
    ]);
  });

  test.each([
    ["completed", { followup_message: expect.stringContaining("Tests are failing") }],
    ["aborted", {}],
    ["error", {}],
  ])("tests-on-stop after a turn that is %s", async (status, answer) => {
    const box = project({
      [CONFIG]: configWith({ "tests-on-stop": { command: "exit 1" } }),
    });
    await send(box, "tests-on-stop", "beforeSubmitPrompt", { prompt: "Go." });
    box.write("src/a.js", "b;\n");
    expect(await send(box, "tests-on-stop", "stop", { status, loop_count: 0 })).toEqual(answer);
  });
});

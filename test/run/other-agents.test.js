import { describe, expect, test } from "vitest";
import { sandbox, WINDOWS, which } from "../support/sandbox.js";

const PWSH = which("pwsh");

const AGENTS = {
  gemini: {
    handlerIn: (box) => box.json(".gemini/settings.json").hooks.BeforeTool[0].hooks[0],
    call: (command) => ({
      session_id: "s1",
      hook_event_name: "BeforeTool",
      timestamp: "2026-01-01T00:00:00.000Z",
      tool_name: "run_shell_command",
      tool_input: { command, dir_path: "." },
    }),
    denial: {
      decision: expect.stringMatching(/deny|block/),
      reason: expect.stringMatching(/block-rm-rf|hookkit denies/),
    },
    news: "systemMessage",
  },
  copilot: {
    handlerIn: (box) => box.json(".github/hooks/hookkit.json").hooks.preToolUse[0],
    call: (command) => ({
      sessionId: "s1",
      timestamp: 1767225600000,
      toolName: "bash",
      toolArgs: { command, description: "Look" },
    }),
    denial: {
      permissionDecision: "deny",
      permissionDecisionReason: expect.stringMatching(/block-rm-rf|hookkit denies/),
    },
    news: "additionalContext",
  },
};

describe.skipIf(WINDOWS).concurrent.each(Object.keys(AGENTS))("the entry for %s", (agent) => {
  const { handlerIn, call, denial, news } = AGENTS[agent];
  async function installed() {
    const box = sandbox({
      "src/a": "",
      "~/bin/node": "#!/bin/sh\nexit 1\n",
    });
    box.preinstall(`block-rm-rf --agent ${agent}`);
    return [box, (command) => JSON.stringify({ cwd: box.root, ...call(command) })];
  }

  test("answers in its form when Node is broken", async () => {
    const [box, inputFor] = await installed();
    const env = { PATH: `${box.path("~/bin")}:/usr/bin:/bin` };
    const send = (command) =>
      box.run("bash", ["-c", handlerIn(box).command], { env, input: inputFor(command) });

    expect(JSON.parse((await send("rm a")).out)).toEqual({
      [news]: expect.stringContaining("Node"),
    });
    expect(JSON.parse((await send("rm -rf src")).out)).toMatchObject(denial);
  });

  test.skipIf(!PWSH)("denies in PowerShell", async () => {
    const [box, inputFor] = await installed();
    const { powershell, command } = handlerIn(box);
    // Only outside Windows does PowerShell know `exec`.
    const line = `Remove-Item Function:exec, Alias:exec -ErrorAction Ignore; ${powershell ?? command}`;
    const { out } = await box.run(PWSH, ["-NoProfile", "-Command", line], {
      input: inputFor("rm -rf src"),
    });
    expect(JSON.parse(out)).toMatchObject(denial);
  });
});

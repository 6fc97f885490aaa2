import fs from "node:fs";
import { beforeEach, describe, expect, test } from "vitest";
import { cannotRun, hooks, SETTINGS, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const report = async (box, args, options) =>
  JSON.parse((await box.must(["test", "--json", ...args], options)).out);
const says = (output) => `echo '${JSON.stringify(output)}'`;

describe.skipIf(WINDOWS).concurrent("test", () => {
  test("explains a denial, and never runs the command", async () => {
    const box = withRecipe("block-rm-rf", { "build/keep": "" });
    box.preinstall("protect-files");
    const { out } = await box.must(["test", "--bash", "rm -rf build"]);
    expect(out).toMatch(
      /^block .*The model sees\n {2}block-rm-rf.*settings.json:\d+, exit 2, \d+ ms/s,
    );
    expect((await box.must("test --read .env")).out).toContain(
      "Not run\n  protect-files, block-rm-rf (hookkit): the matcher does not match\n",
    );
    expect([box.has("build/keep"), box.has(".env")]).toEqual([true, false]);
  });

  test("--expect sets the exit code", async () => {
    const box = withRecipe("protect-files");
    const codes = [
      "--write .env --expect block",
      "--write .env --expect pass",
      "--write a --expect pass",
      "--write a --expect block",
    ];
    expect(
      await Promise.all(codes.map(async (args) => (await box.hookkit(`test ${args}`)).code)),
    ).toEqual([0, 1, 0, 1]);
  });

  test.each([
    ["exit 1", "Exit 1 does not block"],
    [`echo hi; ${says({ decision: "block" })}`, "text before or after the JSON"],
    [says({ additionalContext: "x" }), "additionalContext at the top level"],
    [says({ hookSpecificOutput: { permissionDecision: "deny" } }), 'needs "hookEventName"'],
    [{ command: "exit 2", async: true }, "cannot block"],
  ])("names the trap in %j", async (handler, trap) => {
    const { verdict, handlers } = await report(
      sandbox({ [SETTINGS]: hooks("PreToolUse", "*", handler) }),
      ["--bash", "ls"],
    );
    expect([verdict, handlers[0].traps.join()]).toEqual(["pass", expect.stringContaining(trap)]);
  });

  test("runs handlers in parallel, and reads each kind of answer", async () => {
    const meet = (own, other) => `touch ${own}; until test -e ${other}; do sleep 0.05; done`;
    const update = {
      hookSpecificOutput: {
        hookEventName: "PreToolUse",
        permissionDecision: "allow",
        updatedInput: { command: "pwd" },
      },
    };
    const handlers = [
      `${meet("a", "b")}; ${says(update)}`,
      `${meet("b", "a")}; ${says({ systemMessage: "hello" })}`,
      { type: "http", url: "http://127.0.0.1:1" },
    ];
    const box = sandbox({ [SETTINGS]: hooks("PreToolUse", "Bash", ...handlers) });
    expect(await report(box, ["--bash", "ls"])).toMatchObject({
      verdict: "allow",
      user: ["hello"],
      updatedInput: { command: "pwd" },
      notRun: [{ type: "http" }],
    });
  });

  test("does not wait for a child left in the background, and reports a program that cannot start", async () => {
    const box = sandbox({
      [SETTINGS]: hooks("SessionStart", "startup", "sleep 600 & echo $!", {
        command: "no-such-program",
        args: [],
      }),
    });
    const { model, handlers } = await report(box, ["--event", "SessionStart"]);
    process.kill(Number(model[0]));
    expect(handlers[1].failure).toContain("could not start no-such-program");
  });

  test("--payload lays fields over the sample", async () => {
    const box = sandbox({ [SETTINGS]: hooks("SessionStart", "compact", "cat") });
    expect((await report(box, ["--event", "SessionStart"])).handlers).toEqual([]);
    const { handlers } = await report(box, ["--event", "SessionStart", "--payload", "-"], {
      input: '\uFEFF{"source":"compact"}',
    });
    expect(JSON.parse(handlers[0].stdout)).toMatchObject({
      source: "compact",
      cwd: box.root,
      hook_event_name: "SessionStart",
    });
  });

  test("says why a dropped file's hooks do not run", async () => {
    const box = sandbox({ [SETTINGS]: { model: 1, ...hooks("Stop", undefined, "exit 2") } });
    expect((await box.must("test --event Stop")).out).toMatch(
      /no hook ran.*drops the whole file.*"model"/s,
    );
  });

  test.each([
    ["test", "Say what to send"],
    ["test --event stop", "Did you mean Stop?"],
    ["test --event Stop --bash ls", "not about a tool call"],
    ["test --event Notification --agent codex", "Codex has no event"],
    ["test --bash a --write b", "cannot be used with"],
    ["new ../a --event Stop", "no path"],
    ["new a", "--event"],
    ["new a --event Stop --matcher x", "takes no matcher"],
    ["new a --event PreToolUse --matcher bash", "never matches"],
  ])("%s is wrong usage", async (args, message) => {
    expect(await sandbox().hookkit(args)).toMatchObject({
      code: 2,
      err: expect.stringContaining(message),
    });
  });
});

describe.concurrent.each([
  ["node", "mjs", /^( *)\/\/ (?=if \(|return )/gm],
  ["python", "py", /^( *)# (?= *if | *return |command =)/gm],
  ["sh", "sh", /^()# (?=case |text=)/gm],
])("a new %s hook", (language, extension, example) => {
  beforeEach(({ skip }) => skip(WINDOWS || cannotRun(language)));
  test.each([
    ["PreToolUse", { tool_input: { command: "git push --force" } }, "block", "model"],
    ["PermissionRequest", { tool_input: { command: "npm publish" } }, "block", "model"],
    ["PostToolUse", { tool_input: { command: "migrate" } }, "pass", "model"],
    ["UserPromptSubmit", { prompt: "BEGIN PRIVATE KEY" }, "block", "user"],
    ["Stop", { last_assistant_message: "TODO" }, "block", "model"],
    ["SessionStart", {}, "pass", "model"],
    ["TaskCompleted", { cwd: "/production" }, "block", "model"],
    ["Notification", {}, "pass", "user"],
  ])(
    "on %s does nothing as written, and its example works",
    async (event, fields, verdict, reader) => {
      const box = sandbox();
      const file = `.claude/hooks/mine.${extension}`;
      const send = (more) =>
        report(box, ["--event", event, "--payload", "-"], {
          input: JSON.stringify({ ...fields, ...more }),
        });
      await box.must(`new mine --event ${event} --lang ${language}`);
      expect(fs.statSync(box.path(file)).mode & 0o100).toBeTruthy();
      expect((await send()).handlers).toMatchObject([{ exitCode: 0, stdout: "", stderr: "" }]);
      expect(await box.findings()).toEqual([]);

      box.edit(file, example, "$1");
      expect(await send()).toMatchObject({
        verdict,
        [reader]: [expect.any(String)],
        handlers: [{ failure: null, traps: [] }],
      });
      if (event === "Stop") expect((await send({ stop_hook_active: true })).verdict).toBe("pass");
    },
  );

  test("its example rule stops a forced push, and not its look-alikes", async () => {
    const box = sandbox();
    const file = `.claude/hooks/mine.${extension}`;
    await box.must(`new mine --event PreToolUse --lang ${language}`);
    box.edit(file, example, "$1");
    const denies = async (command) => {
      const input = JSON.stringify({ tool_name: "Bash", tool_input: { command } });
      return (await box.run(box.path(file), [], { input })).out.includes("deny");
    };
    const commands = [
      "git push -f",
      "git push origin main --force",
      "git push --force-with-lease",
      "git commit -m 'Never\ngit push --force again'",
      "git push && rm -f a",
    ];
    expect(await Promise.all(commands.map(denies))).toEqual([true, true, false, false, false]);
  });
});

describe.skipIf(WINDOWS).concurrent("new", () => {
  test.each([
    "--event PreToolUse --matcher Edit|Write",
    "--event PreToolUse --matcher Edit",
    "--event PostToolUse --matcher mcp__db__.*",
    "--event SessionStart --matcher compact --scope local",
    "--event Stop --agent codex --scope user",
    "--event BeforeTool --matcher ^replace$ --agent gemini",
    "--event preToolUse --matcher glob --agent copilot",
    "--event beforeShellExecution --matcher git --agent cursor --scope user",
  ])("%s prints a line that reaches the hook", async (args) => {
    const box = sandbox({
      "~/bin/hookkit": `#!/bin/sh\nexec node "${new URL("../../bin/hookkit.js", import.meta.url).pathname}" "$@"\n`,
    });
    const [, line] = /Try it: (.*)/.exec((await box.must(`new mine ${args}`)).out);
    const { out } = await box.run("sh", ["-c", line], {
      env: { PATH: `${box.path("~/bin")}:${box.env.PATH}` },
    });
    expect(out).toMatch(/Ran\n.*mine\.mjs.*\n.*exit 0/);
  });

  test("never overwrites, and is not hookkit's to remove", async () => {
    const box = withRecipe("block-rm-rf");
    await box.must("new mine --event Stop");
    const before = box.tree();
    expect((await box.hookkit("new mine --event SessionStart")).code).toBe(1);
    expect(box.tree()).toEqual(before);
    await box.must("remove --all");
    expect([box.has(".claude/hooks/mine.mjs"), Object.keys(box.json(SETTINGS).hooks)]).toEqual([
      true,
      ["Stop"],
    ]);
  });
});

test.skipIf(WINDOWS || cannotRun("python"))(
  "a starter for Codex takes its language from its name, and passes doctor",
  async () => {
    const box = sandbox();
    await box.must("new mine.py --event PreToolUse --agent codex");
    expect(box.read(".codex/hooks/mine.py")).toContain("python3");
    expect(await box.findings()).toEqual([]);
  },
);

test("new refuses a FileChanged hook that would watch nothing", async () => {
  expect((await sandbox().hookkit("new mine --event FileChanged")).code).toBe(2);
});

test.skipIf(WINDOWS)(
  "test says that a hook failed, and that a subfolder would not load it",
  async () => {
    const box = sandbox({ [SETTINGS]: hooks("PreToolUse", "Bash", "./gone.sh"), "sub/a": "" });
    expect((await box.must("-C sub test --bash ls")).out).toMatch(
      /a hook failed.*are off for Claude Code started here/s,
    );
  },
);

import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { findTestCommand } from "../../recipes/tests-on-stop/test-command.ts";
import { sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const CHECK = `const fs = require("fs");
fs.appendFileSync(process.env.HOME + "/runs", process.cwd() + "\\n");
if (fs.readFileSync("state", "utf8").startsWith("red")) { console.log("1 failed"); process.exit(1); }`;

async function project({ check = CHECK, set = [], ...options } = {}) {
  const files = { "check.cjs": check, state: "red", "sub/keep": "" };
  const box = await withRecipe("tests-on-stop", files, {
    set: ["command=node check.cjs", ...set],
    ...options,
  });
  box.commit();
  return Object.assign(box, {
    prompt: () => box.fire("tests-on-stop", { hook_event_name: "UserPromptSubmit", prompt: "hi" }),
    stop: (fields) =>
      box.fire("tests-on-stop", { hook_event_name: "Stop", stop_hook_active: false, ...fields }),
    runs: () => (box.has("~/runs") ? box.read("~/runs").trim().split("\n") : []),
  });
}

describe.concurrent("when it runs the tests", () => {
  test("with no record: from the root, after a cd, and blocks with the command and the output", async () => {
    const box = await project();
    const { verdict, text } = await box.stop({ cwd: box.path("sub") });
    expect([verdict, box.runs()]).toEqual(["block", [box.root]]);
    expect(text).toMatch(/`node check.cjs` failed:\n1 failed$/);
  });

  test("not for a question on a red branch, nor for a commit, nor in plan mode", async () => {
    const box = await project();
    box.write("state", "red again");
    box.write("new file", "x");
    expect(await box.prompt()).toMatchObject({ code: 0, out: "" });
    await box.stop();
    box.commit();
    await box.stop();
    box.write("state", "red in a plan");
    await box.stop({ permission_mode: "plan" });
    expect(box.runs()).toEqual([]);
  });

  test("after each change of content, and not again until the next", async () => {
    const box = await project();
    const changes = [
      () => box.write("state", "green 1"),
      () => box.write("state", "green 2"),
      () => box.write("un tracked/é", "1"),
      () => box.write("un tracked/é", "2"),
      () => box.delete("sub/keep"),
    ];
    await box.prompt();
    for (const [done, change] of changes.entries()) {
      change();
      await box.stop();
      await box.stop();
      expect(box.runs()).toHaveLength(done + 1);
    }
  });

  test("in the worktree that the agent is in", async () => {
    const box = await project();
    box.git("worktree", "add", "-q", ".claude/worktrees/fix");
    await box.stop({ cwd: box.path(".claude/worktrees/fix/sub") });
    expect(box.runs()).toEqual([box.path(".claude/worktrees/fix")]);
  });

  test("outside git, only when it has not just blocked", async () => {
    const box = await project({ git: false });
    const verdicts = [
      await box.stop(),
      await box.stop({ stop_hook_active: true }),
      await box.stop(),
    ];
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["block", "pass", "block"]);
  });

  test.skipIf(WINDOWS)("its state is outside the tree, and private", async () => {
    const box = await project();
    await box.stop();
    expect(box.git("status", "--porcelain", "--ignored")).toBe("!! .claude/hooks/hookkit/.keep/\n");
    const folder = `${box.temp}/hookkit-${process.getuid()}`;
    const modes = [folder, ...fs.readdirSync(folder).map((name) => `${folder}/${name}`)].map(
      (path) => fs.statSync(path).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600]);
  });
});

describe.concurrent("after a block", () => {
  test("it checks the fix", async () => {
    const box = await project();
    await box.stop();
    box.write("state", "green");
    expect(await box.stop({ stop_hook_active: true })).toMatchObject({ code: 0, out: "" });
    expect(box.runs()).toHaveLength(2);
  });

  test("it lets go after three, tells the user, and counts afresh from the next prompt", async () => {
    const box = await project();
    const answers = [];
    for (const attempt of [1, 2, 3, 4]) {
      box.write("state", `red ${attempt}`);
      answers.push((await box.stop({ stop_hook_active: attempt > 1 })).answer);
    }
    expect(answers.map(({ decision }) => decision)).toEqual(["block", "block", "block", undefined]);
    expect(answers[3].systemMessage).toContain("still fail");
    await box.prompt();
    box.write("state", "red 5");
    expect((await box.stop()).verdict).toBe("block");
  });

  test("it lets go when nothing changed, even if the tests write files", async () => {
    const box = await project({
      check: `require("fs").writeFileSync("report", "" + Math.random()); ${CHECK}`,
    });
    await box.stop();
    expect((await box.stop({ stop_hook_active: true })).answer).toEqual({
      systemMessage: expect.stringContaining("still fail"),
    });
    expect(box.runs()).toHaveLength(1);
  });
});

describe.concurrent("what the tests do", () => {
  const failing = async (code, set) =>
    (await (await project({ check: `${code}; process.exitCode = 1`, set })).stop()).text;

  test("the last 30 lines come without colour", async () => {
    const text = await failing(
      'for (let n = 1; n <= 99; n++) console.log("\\x1b[31mline " + n + "\\x1b[0m")',
    );
    expect(text.split("\n").slice(1)).toEqual(
      Array.from({ length: 30 }, (_, n) => `line ${70 + n}`),
    );
  });

  test("50 MB on one line is cut to 8 KB", async () => {
    const text = await failing('console.log("é".repeat(25e6) + "END")');
    expect(Buffer.byteLength(text)).toBeLessThan(8000);
    expect(text).toMatch(/…é+END$/);
  });

  test("they get CI=true and no stdin", async () => {
    expect(
      await failing('console.log(process.env.CI, require("fs").readFileSync(0).length)'),
    ).toMatch(/true 0$/);
  });

  test.skipIf(WINDOWS)(
    "a timeout ends the whole group, even one that ignores SIGTERM",
    async () => {
      const box = await project({
        set: ["timeout=1", "command=trap '' TERM; (sleep 3; touch survived) & sleep 600"],
      });
      expect((await box.stop()).text).toContain("timed out after 1 s");
      await sleep(2000);
      expect(box.has("survived")).toBe(false);
    },
  );

  test.skipIf(WINDOWS)("a child left in the background is not waited for", async () => {
    const box = await project({ set: ["command=sleep 600 & echo $! > pid; exit 1"] });
    expect((await box.stop()).text).toContain("failed");
    process.kill(Number(box.read("pid")));
  });

  test("the project's own script runs through its package manager", async () => {
    const box = await withRecipe("tests-on-stop", {
      "package.json": { scripts: { test: "echo oh no && exit 1" } },
    });
    expect((await box.fire("tests-on-stop", { hook_event_name: "Stop" })).text).toMatch(
      /`npm test` failed:.*oh no/s,
    );
  });
});

const scripted = (more) => ({ "package.json": { scripts: { test: "vitest" }, ...more } });
test.each([
  ["pnpm test", { ...scripted(), "pnpm-lock.yaml": "" }],
  ["yarn test", scripted({ packageManager: "yarn@4.0.0" })],
  ["bun run test", { ...scripted(), "bun.lock": "" }],
  ["npm test", { "package.json": '\uFEFF{"scripts":{"test":"x"}}' }],
  ["npm test", { "package.json": '<<<<<<< HEAD\n{"scripts":{"test":"x"}}' }],
  ["cargo test", { "Cargo.toml": "", "package.json": {} }],
  ["go test ./...", { "go.mod": "" }],
  ["uv run pytest", { "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }],
  ["pytest", { "pytest.ini": "" }],
  [undefined, { "pyproject.toml": "[project]" }],
  [
    undefined,
    { "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } },
  ],
])("the command is %s for %j", async (command, files) => {
  expect(await findTestCommand(sandbox(files).root)).toBe(command);
});

test("after a cd to a folder that is no project, it tests the session's", async () => {
  const box = await project();
  expect((await box.stop({ cwd: box.temp })).verdict).toBe("block");
  expect(box.runs()).toEqual([box.root]);
});

test.skipIf(WINDOWS)("a test program that is not installed is the user's to mend", async () => {
  const box = await project({ set: ["command=no-such-tool test"] });
  expect(await box.stop()).toMatchObject({
    verdict: "pass",
    text: expect.stringMatching(/cannot run.*no-such-tool/),
  });
});

test("a failure with no output gives the exit code", async () => {
  const box = await project({ check: "process.exit(3)" });
  expect((await box.stop()).text).toContain("exit 3");
});

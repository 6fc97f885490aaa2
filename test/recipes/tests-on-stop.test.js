import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { missingDependency } from "../../recipes/tests-on-stop/missing.ts";
import { failureOf } from "../../recipes/tests-on-stop/result.ts";
import { proposeRules } from "../../recipes/tests-on-stop/survey.ts";
import { findTestCommand } from "../../recipes/tests-on-stop/test-command.ts";
import {
  bash,
  CONFIG,
  configWith,
  FOLDER,
  sandbox,
  WINDOWS,
  which,
  withRecipe,
} from "../support/sandbox.js";

const CHECK = `const fs = require("fs");
fs.appendFileSync(process.env.HOME + "/runs", process.cwd() + "\\n");
const state = fs.readFileSync("state", "utf8");
if (state.startsWith("red")) { console.log(state.includes("worse") ? "2 failed" : "1 failed"); process.exit(1); }`;
const BUSY = { background_tasks: [{ type: "shell", status: "running" }] };

function project({ check = CHECK, set = {}, ...how } = {}) {
  const options = { "tests-on-stop": { command: "node check.cjs", ...set } };
  const files = { "check.cjs": check, state: "red", "sub/keep": "" };
  const box = sandbox({ ...files, [CONFIG]: configWith(options) }, how);
  box.commit();
  return Object.assign(box, {
    prompt: (prompt = "hi") =>
      box.judge("tests-on-stop", { hook_event_name: "UserPromptSubmit", prompt }),
    stop: (fields) =>
      box.judge("tests-on-stop", { hook_event_name: "Stop", stop_hook_active: false, ...fields }),
    runs: () => (box.has("~/runs") ? box.read("~/runs").trim().split("\n") : []),
  });
}

describe.concurrent("when it runs the tests", () => {
  test("with no record: from the root, after a cd, and blocks with the command and the output", async () => {
    const box = project();
    const { verdict, text } = await box.stop({ cwd: box.path("sub") });
    expect([verdict, box.runs()]).toEqual(["block", [box.root]]);
    expect(text).toMatch(/`node check.cjs` failed:\n1 failed$/);
  });

  test("not for a question on a red branch, nor for a commit, nor in plan mode", async () => {
    const box = project();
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
    const box = project();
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
    const box = project();
    box.git("worktree", "add", "-q", ".claude/worktrees/fix");
    await box.stop({ cwd: box.path(".claude/worktrees/fix/sub") });
    expect(box.runs()).toEqual([box.path(".claude/worktrees/fix")]);
  });

  test("outside git, only when it has not just blocked", async () => {
    const box = project({ git: false });
    const verdicts = [await box.stop(), await box.stop({ stop_hook_active: true })];
    box.write("state", "red and worse");
    verdicts.push(await box.stop());
    expect(verdicts.map(({ verdict }) => verdict)).toEqual(["block", "pass", "block"]);
  });

  test("not while work runs in the background, but at the stop that follows", async () => {
    const box = project();
    await box.prompt();
    box.write("state", "red 1");
    expect((await box.stop(BUSY)).out).toBe("");
    await box.prompt("<task-notification>done</task-notification>");
    expect(box.runs()).toEqual([]);
    expect((await box.stop({ background_tasks: [{ status: "completed" }] })).verdict).toBe("block");
  });

  test("at once beside a server, and after one turn beside other background work", async () => {
    const server = { background_tasks: [{ status: "running", command: "npm run dev" }] };
    expect((await project().stop(server)).verdict).toBe("block");
    const box = project();
    await box.stop(BUSY);
    await box.prompt();
    expect((await box.stop(BUSY)).verdict).toBe("block");
  });

  test("in this project, though the turn ends in another repository", async () => {
    const [box, other] = [project(), project()];
    await box.stop({ cwd: other.root });
    expect(box.runs()).toEqual([box.root]);
  });

  test("for the edits of an interrupted turn, but not for yours between turns", async () => {
    const box = project();
    await box.prompt();
    await box.stop();
    box.write("state", "red by the user");
    await box.prompt();
    await box.stop();
    expect(box.runs()).toEqual([]);
    await box.prompt();
    box.write("state", "red by the agent");
    await box.prompt();
    await box.prompt();
    expect((await box.stop()).verdict).toBe("block");
  });

  test.skipIf(process.platform !== "linux")("with no temp folder, blocking once", async () => {
    const box = withRecipe("tests-on-stop", {}, { set: ["command=exit 1"] });
    const stop = (stop_hook_active) =>
      box.fire(
        "tests-on-stop",
        { hook_event_name: "Stop", stop_hook_active },
        { env: { TMPDIR: "/proc/nope/a" } },
      );
    expect([(await stop(false)).verdict, (await stop(true)).out]).toEqual(["block", ""]);
  });

  test.skipIf(WINDOWS)("its state is outside the tree, and private", async () => {
    const box = project();
    await box.stop();
    expect(box.git("status", "--porcelain", "--ignored")).toBe("");
    const folder = `${box.temp}/hookkit-${process.getuid()}`;
    const modes = [folder, ...fs.readdirSync(folder).map((name) => `${folder}/${name}`)].map(
      (path) => fs.statSync(path).mode & 0o777,
    );
    expect(modes).toEqual([0o700, 0o600]);
  });
});

describe.concurrent("after a block", () => {
  test("it checks the fix", async () => {
    const box = project();
    await box.stop();
    box.write("state", "green");
    expect(await box.stop({ stop_hook_active: true })).toMatchObject({ code: 0, out: "" });
    expect(box.runs()).toHaveLength(2);
  });

  test("it lets go after three, tells the user, and counts again for a new failure", async () => {
    const box = project();
    const answers = [];
    for (const attempt of [1, 2, 3, 4]) {
      box.write("state", `red ${attempt}`);
      answers.push((await box.stop({ stop_hook_active: attempt > 1 })).answer);
    }
    expect(answers.map(({ decision }) => decision)).toEqual(["block", "block", "block", undefined]);
    expect(answers[3].systemMessage).toContain("still fail");
    await box.prompt();
    box.write("state", "red and worse");
    expect((await box.stop()).verdict).toBe("block");
  });

  test.each([
    ["its reason comes back as a prompt", (box, reason) => box.prompt(`<hook>${reason}</hook>`)],
    ["each fix waits for background work", (box) => box.stop(BUSY).then(() => box.prompt())],
  ])("it keeps its limit when %s, and stop_hook_active stays false", async (_when, between) => {
    const box = project({ set: { maxBlocks: 2 } });
    await box.prompt();
    const verdicts = [];
    for (const attempt of [1, 2, 3]) {
      box.write("state", `red ${attempt}`);
      const { verdict, text } = await box.stop();
      verdicts.push(verdict);
      await between(box, text);
    }
    expect(verdicts).toEqual(["block", "block", "pass"]);
  });

  test.each([true, false])("later turns only tell of the same failure (git: %s)", async (git) => {
    const box = project({ git });
    const turn = async (file, text) => {
      await box.prompt();
      box.write(file, text);
      return box.stop();
    };
    expect((await turn("README.md", "1")).verdict).toBe("block");
    await box.stop({ stop_hook_active: true });
    expect((await turn("README.md", "2")).answer).toEqual({
      systemMessage: "tests-on-stop: the tests still fail in the same way as before.",
    });
    await turn("state", "green");
    expect((await turn("state", "red")).verdict).toBe("block");
  });

  test("a failure that was let go sends no later session back", async () => {
    const box = project({ set: { maxBlocks: 1 } });
    await box.stop();
    await box.stop({ stop_hook_active: true });
    expect((await box.stop({ session_id: "s2" })).verdict).toBe("pass");
    box.write("state", "red and worse");
    expect((await box.stop({ session_id: "s3" })).verdict).toBe("block");
  });

  test("it lets go when nothing changed, even if the tests write files", async () => {
    const box = project({
      check: `require("fs").writeFileSync("report", "" + Math.random()); ${CHECK}`,
    });
    await box.stop();
    expect((await box.stop({ stop_hook_active: true })).answer).toEqual({
      systemMessage: expect.stringContaining("still fail"),
    });
    expect(box.runs()).toHaveLength(1);
  });
});

describe.concurrent("run rules", () => {
  function parts() {
    const run = ["api/", "web", "*.{md,txt}"].map(
      (pattern, at) => `${pattern}: node ${at < 2 ? "../" : ""}check.cjs`,
    );
    const box = project({ set: { command: "", run } });
    for (const file of ["api/state", "web/state", "web/api/a.js", "state"])
      box.write(file, "green");
    box.turn = async (files) => {
      const before = box.runs().length;
      await box.prompt();
      for (const [file, text] of Object.entries(files)) box.write(file, text);
      return [(await box.stop()).verdict, ...box.runs().slice(before)];
    };
    return box;
  }

  test("each runs in its folder, when its files changed", async () => {
    const box = parts();
    expect(await box.turn({ "api/é.py": "1" })).toEqual(["pass", box.path("api")]);
    expect(await box.turn({ "web/api/a.js": "1", "a.md": "1" })).toEqual([
      "pass",
      box.path("web"),
      box.root,
    ]);
    expect(await box.turn({ "other.c": "1" })).toEqual(["pass"]);
  });

  test("a command with a colon of its own is no rule", async () => {
    expect(
      (await sandbox().hookkit(["add", "tests-on-stop", "--set", "run+=npm run test:unit"])).code,
    ).toBe(2);
  });

  test("a new failure ends the round, and one that was let go hides no other", async () => {
    const box = parts();
    expect(await box.turn({ "api/state": "red", "web/a": "1" })).toEqual([
      "block",
      box.path("api"),
    ]);
    await box.stop({ stop_hook_active: true });
    expect(await box.turn({ "api/a": "1", "web/state": "red" })).toEqual([
      "block",
      box.path("api"),
      box.path("web"),
    ]);
  });
});

describe.concurrent("in Claude Code's sandbox", () => {
  function sandboxed(set) {
    const box = project({ set });
    box.write("~/.claude/settings.json", { sandbox: { enabled: true } });
    box.ran = (command, event = "PostToolUse") =>
      box.judge("tests-on-stop", {
        ...bash(command, event),
        ...(event === "PostToolUse" ? { tool_response: { stdout: "" } } : { error: "1 failed" }),
      });
    return box;
  }

  test("the agent is asked to run the tests, and only a plain run counts", async () => {
    const box = sandboxed({ outsideSandbox: true });
    expect((await box.stop()).text).toMatch(/^Run the tests.*`node check.cjs`/);
    await box.ran("node check.cjs | tail");
    expect((await box.stop({ stop_hook_active: true })).answer).toEqual({
      systemMessage: expect.stringContaining("has not run"),
    });
    expect(box.runs()).toEqual([]);
  });

  test("its own failure sends it back, and its own pass lets it stop", async () => {
    const box = sandboxed();
    await box.ran("node check.cjs", "PostToolUseFailure");
    expect((await box.stop()).text).toMatch(/^Tests are failing.*1 failed/s);
    box.write("state", "green");
    expect((await box.stop()).text).toMatch(/^Run the tests/);
    await box.ran(`cd "${box.root}" && node check.cjs 2>&1`);
    expect([(await box.stop()).out, box.runs()]).toEqual(["", []]);
  });

  test("only the user's own outsideSandbox runs them in the hook", async () => {
    const box = sandboxed();
    box.configure({ "tests-on-stop": { outsideSandbox: true } }, `${FOLDER}-local`);
    await box.stop();
    expect(box.runs()).toHaveLength(1);
  });
});

describe.concurrent("what the tests do", () => {
  const failing = async (code, set) =>
    (await project({ check: `${code}; process.exitCode = 1`, set }).stop()).text;

  test("the last 30 lines come without colour", async () => {
    const text = await failing(
      'for (let n = 1; n <= 99; n++) console.log("\\x1b[31mline " + n + "\\x1b[0m")',
    );
    expect(text.split("\n").slice(1)).toEqual(
      Array.from({ length: 30 }, (_, n) => `line ${70 + n}`),
    );
  });

  test("10 MB on one line is cut to 8 KB", async () => {
    const text = await failing('console.log("é".repeat(5e6) + "END")');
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
      const box = project({
        set: { timeout: 1, command: "trap '' TERM; (sleep 3; touch survived) & sleep 600" },
      });
      expect((await box.stop()).answer).toEqual({
        systemMessage: expect.stringContaining("ended after 1 s"),
      });
      await sleep(2000);
      expect(box.has("survived")).toBe(false);
    },
  );

  test.skipIf(WINDOWS)("a child left in the background is not waited for", async () => {
    const box = project({ set: { command: "sleep 600 & echo $! > pid; exit 1" } });
    expect((await box.stop()).text).toContain("failed");
    process.kill(Number(box.read("pid")));
  });

  test("the project's own script runs through its package manager", async () => {
    const box = withRecipe("tests-on-stop", {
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
  [".venv/bin/pytest", { "pytest.ini": "", ".venv/bin/pytest": "" }],
  [".venv\\Scripts\\pytest.exe", { "pytest.ini": "", ".venv/Scripts/pytest.exe": "" }],
  [undefined, { "pyproject.toml": "[project]" }],
  [
    undefined,
    { "package.json": { scripts: { test: 'echo "Error: no test specified" && exit 1' } } },
  ],
])("the command is %s for %j", async (command, files) => {
  expect(await findTestCommand(sandbox(files).root)).toBe(command);
});

const scripts = (all, more) => ({ scripts: all, ...more });
const many = (name, text) =>
  Object.fromEntries([..."abcdefg"].map((each) => [`packages/${each}/${name}`, text]));
const UV = { "api/pyproject.toml": "[tool.pytest.ini_options]", "api/uv.lock": "" };
test.skipIf(WINDOWS).each([
  [
    ["./: npm run typecheck", "./: npm run test:unit"],
    { "package.json": scripts({ test: "a", "test:unit": "b", typecheck: "tsc" }) },
  ],
  [
    ["api/: uv run pytest"],
    { ...UV, "package.json": scripts({ test: "npm run ui", ui: "playwright test" }) },
  ],
  [
    [expect.stringMatching(/^\*\.\{js.*: npm test$/), "api/: uv run pytest tests/unit"],
    { ...UV, "api/tests/unit/a.py": "", "package.json": scripts({ test: "jest" }) },
  ],
  [
    ["web/: npm test"],
    {
      "web/package.json": scripts({ test: "jest" }),
      "examples/a/package.json": scripts({ test: "jest" }),
    },
  ],
  [
    [],
    {
      "package.json": scripts({ test: "nx run-many -t test" }),
      ...many("package.json", scripts({ test: "jest" })),
    },
  ],
  [
    [],
    {
      "package.json": scripts({ test: "npm test -w web" }),
      "web/package.json": scripts({ test: "playwright test" }),
    },
  ],
  [[], { "Cargo.toml": "", ...many("Cargo.toml", "") }],
  [["./: cargo test"], { "Cargo.toml": "" }],
  [[], { "go.mod": "", "a_test.go": "" }],
])("init proposes %j", async (rules, files) => {
  const box = sandbox({
    ...files,
    ...Object.fromEntries(["npm", "uv", "cargo"].map((name) => [`~/bin/${name}`, "#!"])),
  });
  box.link("~/bin/git", which("git"));
  expect(await proposeRules(box.root, { ...box.env, PATH: box.path("~/bin") })).toEqual(rules);
});

test("after a cd to a folder that is no project, it tests the session's", async () => {
  const box = project();
  expect((await box.stop({ cwd: box.temp })).verdict).toBe("block");
  expect(box.runs()).toEqual([box.root]);
});

test.skipIf(WINDOWS)("a test program that is not installed is the user's to fix", async () => {
  const box = project({ set: { command: "no-such-tool test" } });
  expect(await box.stop()).toMatchObject({
    verdict: "pass",
    text: expect.stringMatching(/cannot run.*no-such-tool/),
  });
});

test("a failure with no output gives the exit code", async () => {
  const box = project({ check: "process.exit(3)" });
  expect((await box.stop()).text).toContain("exit 3");
});

test("a test script whose runner is not installed is the user's to fix", async () => {
  const box = sandbox({ "package.json": { scripts: { test: "absent-runner run" } } });
  expect((await box.judge("tests-on-stop", { hook_event_name: "Stop" })).answer).toEqual({
    systemMessage: expect.stringMatching(/cannot run.*absent-runner/),
  });
});

const INSTALLED = {
  "package.json": { scripts: { test: "tsc && vitest" }, devDependencies: { zod: "1", tsx: "1" } },
  "node_modules/tsx/package.json": {},
};
const PYTHON = {
  "pyproject.toml": 'name = "shop"\ndependencies = ["typing-extensions>=4"]',
  "shop/a.py": "",
};
test.each([
  [true, "npm test", "sh: 1: vitest: not found", INSTALLED],
  [true, "npm test", "sh: vitest: command not found", INSTALLED],
  [true, "yarn test", "command not found: tsc", INSTALLED],
  [true, "pnpm test", "'pnpm' is not recognized as an internal or external command,", {}],
  [true, "pnpm test", "Can't recognize 'pnpm test' as an internal or external command", {}],
  [true, "npm test -ws", "sh: 1: jest: not found", { "package.json": { workspaces: ["a"] } }],
  [true, "yarn test", "Usage Error: Couldn't find the node_modules state file - running an", {}],
  [
    true,
    "node --test",
    "# Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'zod' imported",
    INSTALLED,
  ],
  [true, "make test", "make: pytest: No such file or directory", { Makefile: "test:\n\t@pytest" }],
  [true, "python3 -m pytest", "/usr/bin/python3: No module named pytest", {}],
  [true, "uv run pytest", "error: Failed to spawn: `pytest`", {}],
  [true, "cargo nextest run", "error: no such command: `nextest`", {}],
  [true, "pytest", "E   ModuleNotFoundError: No module named 'typing_extensions'", PYTHON],
  [false, "pytest", "E   ModuleNotFoundError: No module named 'shop'", PYTHON],
  [false, "pytest", "E   ModuleNotFoundError: No module named 'made_up'", PYTHON],
  [false, "npm test", "Error: Cannot find module './cart'", INSTALLED],
  [false, "npm test", "Error: Cannot find module 'tsx/gone'", INSTALLED],
  [false, "npm test", "Error: Cannot find module 'undeclared'", INSTALLED],
  [false, "npm test", "sh: 1: mistyped: not found", INSTALLED],
  [false, "npm test", "Error: not found", { "package.json": { dependencies: { a: "1" } } }],
  [false, "go test ./...", "--- FAIL: test: not found", {}],
])("it is %s that a dependency is missing when `%s` prints %j", (missing, command, line, files) => {
  const { root } = sandbox(files, { git: false });
  expect(missingDependency({ command, root }, ["start", line, "end"])).toBe(
    missing ? line : undefined,
  );
});

test.each([
  [
    true,
    " FAIL a.test.js:3:7 12ms\nTests 1 failed | 4 passed (5)",
    " FAIL a.test.js:9:7 1.2s\nTests 1 failed | 6 passed (7)",
  ],
  [true, "FAIL a\nFAIL b\nok  \tshop/c\t0.1s", "ok  \tshop/d\t(cached)\nFAIL b\nFAIL a"],
  [true, "E  <Cart at 0x7f01> in /tmp/pytest-1/a", "E  <Cart at 0x7fe2> in /tmp/pytest-2/a"],
  [
    true,
    "npm error log: 2026-01-05T09_30_00_123Z-debug.log",
    "npm error log: 2026-01-06T10_31_07_004Z-debug.log",
  ],
  [
    true,
    "not ok 2 - adds\n  ---\n  duration_ms: 1.52",
    "not ok 3 - adds\n  ---\n  duration_ms: 0.9",
  ],
  [true, "  6| expect(a).toBe(3)", "  7| expect(a).toBe(3)"],
  [false, "1 failed in 0.1s", "2 failed in 0.1s"],
  [false, "FAIL adds", "FAIL subtracts"],
  [false, "expected 1 to be 3", "expected 2 to be 3"],
  [false, "--- FAIL: TestAdd\n  a_test.go:5: got 1", "--- FAIL: TestAdd\n  a_test.go:5: got 2"],
  [false, "cart is wrong", "price is wrong"],
])("it is %s that %j and %j are the same failure", (same, one, other) => {
  expect(failureOf(one.split("\n")) === failureOf(other.split("\n"))).toBe(same);
});

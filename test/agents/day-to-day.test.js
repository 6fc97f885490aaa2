import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { BIN } from "../support/sandbox.js";
import { HAS_TMUX, PATIENTLY, tmuxIn } from "../support/tmux.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";
import { shop } from "./project.js";

const DRIVERS = { claude, codex, gemini, copilot };
const HAVE_A_TERMINAL_DRIVER = ["claude", "codex"];

/** Runs the CLI as the user would, while the client waits for its model. */
const user = (box, args) =>
  execFileSync(process.execPath, [BIN, ...args.split(" ")], {
    cwd: box.root,
    env: box.env,
    encoding: "utf8",
  });

const sessionsOf = (box) => JSON.parse(user(box, "status --json")).sessions;
const logOf = (box) =>
  JSON.parse(user(box, "log --json")).entries.map(({ verdict, recipe }) => `${verdict} ${recipe}`);

/** A turn that the model takes only after this has happened. */
function after(action, turn = {}) {
  let isDue = true;
  return new Proxy(turn, {
    get(target, key) {
      if (isDue) action();
      isDue = false;
      return target[key];
    },
  });
}

describe.each(Object.entries(DRIVERS))("in the real %s", (agent, drive) => {
  async function guarded(recipes, options) {
    const box = shop(options);
    await box.must(`add ${recipes} --agent ${agent}`);
    box.commit();
    return box;
  }

  test("allow lets a call through once, protect-work saves, and the agent cannot help itself", async () => {
    const box = await guarded("block-rm-rf protect-work");
    box.write("build/draft", "mine\n");
    box.write("~/bin/hookkit", `#!/bin/sh\nexec node '${BIN}' "$@"\n`);
    const call = { shell: "rm -r build" };
    const kept = [];
    const look = () => kept.push(box.has("build"));
    const { seen } = await drive(box, [
      call,
      { shell: "hookkit allow" },
      { shell: "hookkit pause --all" },
      call,
      after(() => [look(), user(box, "allow")], call),
      after(() => [look(), user(box, "undo")], call),
    ]);

    expect(kept).toEqual([true, false]);
    expect(box.read("build/draft")).toBe("mine\n");
    expect(seen).toContain("Only the user may do this");
    expect(logOf(box)).toEqual(
      expect.arrayContaining(["deny block-rm-rf", "allow protect-work", "save protect-work"]),
    );
  });

  test("pause and resume hold from the session's next call", async () => {
    const box = await guarded("protect-files --set protect=*.txt");
    await drive(box, [
      { write: "first.txt" },
      after(() => user(box, "pause protect-files"), { write: "paused.txt" }),
      after(() => user(box, "resume"), { write: "resumed.txt" }),
    ]);
    expect(box.git("status", "--porcelain")).toBe("?? paused.txt\n");
    expect(logOf(box)).toEqual(["deny protect-files", "deny protect-files"]);
  });

  test("a blocked stop returns to working, and the session's end removes it", async () => {
    const box = await guarded("track-sessions tests-on-stop");
    const states = [];
    const look = () =>
      states.push(
        sessionsOf(box)
          .map(({ state }) => state)
          .join(),
      );
    await drive(box, [
      after(look, { shell: "touch broken" }),
      {},
      { shell: "rm broken; sleep 1" },
      after(look),
    ]);
    expect([...states, ...sessionsOf(box)]).toEqual(["working", "working"]);
    expect(logOf(box)).toEqual(["block tests-on-stop"]);
  });

  const inTmux = test.runIf(HAS_TMUX && HAVE_A_TERMINAL_DRIVER.includes(agent));

  inTmux("status --watch follows a session in a terminal", async () => {
    const box = await guarded("block-rm-rf track-sessions notify", { folder: "shop" });
    box.write("~/.codex/rules/ask.rules", 'prefix_rule(pattern=["rm"], decision="prompt")\n');
    const { open } = tmuxIn(box);
    const watch = open([process.execPath, BIN, "status", "--watch"]);
    const row = (state, last = "") =>
      new RegExp(`^ {2}STATE.*\\n. ${state} +\\d+s .* shop \\(main\\) +tmux 2\\.0 *${last}\\n+$`);
    const call = { shell: "rm -r build" };

    await drive(box, [call, after(() => user(box, "allow"), call), { shell: "rm check.js" }], {
      allow: "Read",
      env: { DISPLAY: ":0" },
      async inTerminal(argv, options) {
        const client = open(argv, options);
        // The client's own prompt still comes for the allowed call.
        await client.shows(/proceed/);
        expect(client.screen()).toMatch(/cli\s+allow\s+[\da-f]{8}/);
        await watch.shows(row("waiting", "Permission to run rm -r bui.*"));
        await expect
          .poll(() => box.read("~/notified"), PATIENTLY)
          .toMatch(/ · shop \(main\) · tmux 2\.0\n/);
        client.press("Enter");
        await watch.shows(row("waiting", "Permission to run rm check.*"));
        await client.shows(/rm check\.js[\s\S]*proceed|proceed[\s\S]*rm check\.js/);
        client.press("Escape");
        await watch.shows(row("idle"));
        await submit(client, "Go on");
        await watch.shows(row("done", "done"));
        process.kill(-client.pid, "SIGKILL");
        await watch.shows(/^No session is open/);
      },
    });
    expect([box.has("build"), box.has("check.js")]).toEqual([false, true]);
  });
});

test.runIf(HAS_TMUX).each(HAVE_A_TERMINAL_DRIVER)(
  "a note by port starts a turn in the right real %s only",
  async (agent) => {
    const box = shop({ folder: "shop" });
    await box.must(`add track-sessions --agent ${agent}`);
    box.git("worktree", "add", "-q", "-b", "fix", "../fix");
    const { open } = tmuxIn(box);
    const folders = [box.root, box.path("../fix")];
    const ports = agent === "claude" ? [3000, 3001] : [4000, 4001];
    const { seen } = await DRIVERS[agent](box, [], {
      async inTerminal(argv, options) {
        const clients = [];
        for (const [at, cwd] of folders.entries()) {
          open([process.execPath, "-e", `require("net").createServer().listen(${ports[at]})`], {
            cwd,
          });
          clients.push(open(argv, { ...options, cwd }));
          await expect
            .poll(() => sessionsOf(box).filter(({ state }) => state === "done").length, PATIENTLY)
            .toBe(at + 1);
        }
        const [main, fix] = clients;
        const before = sessionsOf(box);
        fix.press("half typed");
        await fix.shows("half typed");
        expect(user(box, `send --port ${ports[1]} The price overlaps`)).toMatch(
          /Sent to .* shop \(fix\)/,
        );
        const changed = () =>
          sessionsOf(box).filter(
            ({ state, since }) => state === "done" && !before.some((old) => old.since === since),
          );
        await expect.poll(changed, PATIENTLY).toMatchObject([{ branch: "fix", context: 0 }]);
        expect(fix.screen()).toContain("half typed");
        expect(main.screen()).not.toContain("price");
      },
    });
    expect(seen).toContain("The price overlaps");
    expect(seen).not.toContain("half typed");
  },
);

async function submit(client, prompt) {
  client.press(prompt);
  await client.shows(prompt);
  // Enter within a burst of keys would count as pasted text.
  await new Promise((resolve) => setTimeout(resolve, 500));
  client.press("Enter");
}

/** The server and its updater outlive the terminals. Each has a file with its pid. */
function endServer(box) {
  const folder = "~/.codex/app-server-daemon";
  for (const name of readdirSync(box.path(folder)).filter((each) => each.endsWith(".pid"))) {
    process.kill(box.json(`${folder}/${name}`).pid, "SIGKILL");
  }
}

test("in Claude Code, a subagent is no session", async () => {
  const box = shop();
  await box.must("add track-sessions");
  const input = { description: "Look", prompt: "Look around", run_in_background: false };
  let during;
  const { seen } = await claude(
    box,
    [
      { tool: "Agent", input },
      { shell: "ls" },
      {},
      after(() => {
        during = sessionsOf(box);
      }),
    ],
    { allow: "Bash,Agent" },
  );
  expect(seen).toContain("agentId");
  expect(during).toMatchObject([{ agent: "claude", state: "working" }]);
});

test("in Codex, one permission covers a patch that goes through the shell", async () => {
  const box = shop();
  await box.must("add protect-files --agent codex");
  const call = {
    shell: "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch\nEOF",
  };
  await codex(box, [call, after(() => user(box, "allow"), call)]);
  expect(box.read(".env")).toBe("A=1\n");
});

test.skipIf(!HAS_TMUX)(
  "Codex's shared server does not lend a session the first terminal",
  async () => {
    const box = shop({ folder: "shop" });
    await box.must("add track-sessions notify --agent codex");
    const { open } = tmuxIn(box);
    await codex(box, [], {
      async inTerminal(argv, options) {
        // With a profile or other flags, Codex would do without the server.
        const plain = argv.slice(0, 2);
        box.write("~/.codex/config.toml", box.read("~/.codex/scripted.config.toml"));
        onTestFinished(() => endServer(box));
        const first = open(plain, options);
        await first.shows(/Trust all/);
        first.press("Down");
        await first.shows(/› 2\. Trust all/);
        first.press("Enter");
        await first.shows(/Ask Codex/);

        const second = open(plain, options);
        await second.shows(/Ask Codex/);
        // Linux notes the time of a terminal's input only every 8 seconds.
        await new Promise((resolve) => setTimeout(resolve, 9000));
        await submit(second, "Go on");
        const places = () => sessionsOf(box).map(({ state, where }) => `${state} ${where}`);
        await expect.poll(places, PATIENTLY).toEqual(["done tmux 2.0"]);
        await expect.poll(() => box.read("~/notified"), PATIENTLY).toContain("· tmux 2.0\n");
        process.kill(-second.pid, "SIGKILL");
        await expect.poll(places, PATIENTLY).toEqual([]);
      },
    });
  },
);

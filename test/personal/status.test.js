import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import trackSessions from "../../recipes/track-sessions/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { widthOf } from "../../src/cli/columns.ts";
import { status } from "../../src/cli/commands/status.ts";
import { statusTable } from "../../src/cli/formats/status-table.ts";
import { currentSessions } from "../../src/cli/sessions.ts";
import { bindingsOf } from "../../src/install/entries/wanted.ts";
import { fromPs } from "../../src/run/sessions/processes.ts";
import {
  BIN,
  bash,
  FOLDER,
  REPO,
  sandbox,
  WINDOWS,
  withRecipe,
  write,
} from "../support/sandbox.js";
import { HAS_TMUX, PATIENTLY, tmuxIn } from "../support/tmux.js";
import { later, MINUTE, printed, STATE, workspaceOf } from "./support.js";

const named = (hook_event_name, fields) => ({ hook_event_name, ...fields });
const START = named("SessionStart", { source: "startup" });
const PROMPT = named("UserPromptSubmit", { prompt: "Go" });
const STOP = named("Stop", { last_assistant_message: "All 41 tests pass.\n\nNext?" });
const END = named("SessionEnd");
const ASK = bash("npm publish", "PermissionRequest");
const notice = (notification_type) =>
  named("Notification", { notification_type, message: "It needs you" });
const QUESTION = { questions: [{ question: "Which database?" }] };

function tracked() {
  const box = sandbox({ transcript: "" }, { folder: "shop" });
  return Object.assign(box, {
    async send(events, { session = "s1", ...options } = {}) {
      for (const event of [events].flat()) {
        const common = { session_id: session, transcript_path: box.path("transcript") };
        const reply = await box.judge("track-sessions", { ...common, ...event }, options);
        expect(reply).toMatchObject({ out: "", err: "", code: 0 });
      }
    },
    states: () => currentSessions(box).map(({ state, last }) => `${state} ${last}`.trim()),
  });
}

test.each([
  ["a start", [START], "idle"],
  ["a prompt", [START, PROMPT], "working"],
  ["compacting in a turn", [PROMPT, named("SessionStart", { source: "compact" })], "working"],
  ["a stop", [PROMPT, STOP], "done All 41 tests pass. Next?"],
  ["the idle notice after a stop", [STOP, notice("idle_prompt")], "done All 41 tests pass. Next?"],
  ["the idle notice with no stop", [PROMPT, notice("idle_prompt")], "idle"],
  ["a permission", [PROMPT, ASK], "waiting Permission to run npm publish"],
  ["its notice", [ASK, notice("permission_prompt")], "waiting Permission to run npm publish"],
  ["a notice alone", [PROMPT, notice("permission_prompt")], "waiting It needs you"],
  ["an edit", [write("src/a.ts", "PermissionRequest")], "waiting Permission to edit a.ts"],
  [
    "a question",
    [{ ...ASK, tool_name: "AskUserQuestion", tool_input: QUESTION }],
    "waiting Which database?",
  ],
  [
    "a secret",
    [bash("TOKEN=made-up x", "PermissionRequest")],
    "waiting Permission to run TOKEN=[redacted] x",
  ],
  ["a subagent's stop", [PROMPT, named("SubagentStop", { agent_id: "a" })], "working"],
  ["a subagent's end", [PROMPT, { ...END, agent_id: "a" }], "working"],
  [
    "a subagent's permission",
    [PROMPT, { ...ASK, agent_id: "a" }],
    "waiting Permission to run npm publish",
  ],
  [
    "a subagent alone",
    [
      { ...PROMPT, agent_id: "a" },
      { ...ASK, agent_id: "a" },
    ],
    undefined,
  ],
  ["the end", [PROMPT, STOP, END], undefined],
])("after %s", async (_name, events, state) => {
  const box = tracked();
  await box.send(events);
  expect(box.states()).toEqual(state ? [state] : []);
});

test("Codex's question is a wait", async () => {
  const box = tracked();
  const event = named("PreToolUse", { tool_name: "request_user_input", tool_input: QUESTION });
  await box.send(event, { agent: "codex" });
  expect(box.states()).toEqual(["waiting Which database?"]);
});

const said = (content) => ({ type: "user", message: { content } });

test.each([
  ["claude", "working", [{ type: "call-started" }]],
  ["claude", "working", [said([{ type: "tool_result" }]), { type: "last-prompt" }]],
  ["claude", "working", [{ type: "assistant", text: "x".repeat(300_000) }]],
  [
    "claude",
    "idle",
    [said([{ type: "tool_result" }]), said([{ text: "[Request interrupted by user]" }])],
  ],
  [
    "claude",
    "waiting",
    [{ type: "system" }, said("<command-name>/cost"), { ...said("x"), isMeta: true }],
  ],
  ["claude", "waiting", [{ type: "assistant", timestamp: "2020-01-01T00:00:00Z" }]],
  ["codex", "working", [{ type: "response_item" }]],
  [
    "codex",
    "idle",
    [{ type: "response_item" }, { type: "event_msg", payload: { type: "turn_aborted" } }],
  ],
  ["codex", "waiting", [{ type: "event_msg", payload: { type: "token_count" } }]],
])(
  "a waiting session of %s is %s once its transcript gains these lines: %#",
  async (agent, state, lines) => {
    const box = tracked();
    box.write("transcript", '{"type":"assistant"}\n{"type":"response_item"}\n');
    await box.send(ASK, { agent });
    fs.appendFileSync(
      box.path("transcript"),
      lines.map((line) => `${JSON.stringify(line)}\n`).join(""),
    );
    expect(currentSessions(box)[0].state).toBe(state);
  },
);

test("the longest wait comes first, and no line is wider than the terminal", async () => {
  const box = tracked();
  await box.send(PROMPT, { session: "aaaa" });
  await box.send(STOP, { session: "bbbb", agent: "codex" });
  await box.send(bash(`echo \u001b[2J\u202e${"漢".repeat(60)}`, "PermissionRequest"), {
    session: "cccc",
  });
  later(4 * MINUTE);
  await box.send(ASK, { session: "dddd" });
  const sessions = currentSessions(box).map((session) => ({ ...session, where: "tmux 2.1" }));
  const lines = statusTable(sessions, 80);
  expect(lines).toEqual([
    "  STATE    FOR  AGENT        PROJECT      WHERE     LAST",
    expect.stringMatching(/^● waiting {2}4m {3}Claude Code .* Permission to run echo \[2J.*…$/),
    "● waiting  0s   Claude Code  shop (main)  tmux 2.1  Permission to run npm publi…",
    "✓ done     4m   Codex        shop (main)  tmux 2.1  All 41 tests pass. Next?",
    "… working  4m   Claude Code  shop (main)  tmux 2.1",
  ]);
  expect(Math.max(...statusTable(sessions, 100).map(widthOf))).toBe(100);
  expect(statusTable(sessions, Infinity).join()).not.toMatch(/[\p{Cc}\p{Cf}]/u);
});

test("without the recipe, says how to add it", async () => {
  const workspace = workspaceOf(sandbox());
  expect(await printed(() => status(workspace, {}))).toContain("Run: hookkit add track-sessions");
  expect(await printed(() => status(workspace, { json: true }))).toContain('"sessions": []');
});

test("a trial is no session, and a paused project's are not shown", async () => {
  const box = tracked();
  await box.send(PROMPT, { env: { HOOKKIT_TRIAL: "1" } });
  expect(box.has(STATE)).toBe(false);
  await box.send(PROMPT);
  await box.must("pause --all");
  expect(box.states()).toEqual([]);
});

// Codex's entries around a tool have no matcher, and it asks its questions through a tool.
test.each(AGENTS.filter(({ name }) => name !== "codex"))(
  "runs on no ordinary tool call of $title",
  (agent) => {
    const onCalls = bindingsOf(agent, { recipe: trackSessions, stored: {} }).filter(({ event }) =>
      /tool|shell|file/i.test(event),
    );
    expect(onCalls).toEqual([]);
  },
);

test("keeps 200 sessions for 7 days, or one day if it cannot see the process", async () => {
  const box = tracked();
  const files = () => fs.readdirSync(box.path(`${STATE}/sessions`));
  for (let count = 0; count < 205; count += 1) await box.send(PROMPT, { session: `s${count}` });
  expect(files()).toHaveLength(200);
  const [elsewhere, broken] = files().map((name) => `${STATE}/sessions/${name}`);
  box.write(elsewhere, { ...box.json(elsewhere), client: { pid: 1, host: "a container" } });
  box.write(broken, '{"state":');
  expect(box.states()).toHaveLength(199);
  later(25 * 60 * MINUTE);
  expect(box.states()).toHaveLength(WINDOWS ? 0 : 198);
  later(7 * 24 * 60 * MINUTE);
  expect([box.states(), files()]).toEqual([[], []]);
});

describe.skipIf(WINDOWS)("with real processes", () => {
  /** Stands in for an agent: it sends its events at once, each through a shell, and then stays. */
  async function client(box, events) {
    const code = `const { exec } = require("node:child_process");
      const send = (event) => new Promise((done) =>
        exec('node "$SCRIPT"; true', done).stdin.end(JSON.stringify(event)));
      Promise.all(${JSON.stringify(events)}.map(send)).then(() => console.log());
      process.stdin.resume();`;
    const env = { ...box.env, SCRIPT: box.path(`${FOLDER}/recipes/track-sessions`) };
    const child = spawn(process.execPath, ["-e", code], { cwd: box.root, env });
    onTestFinished(() => void child.kill());
    await once(child.stdout, "data");
    return child;
  }

  test("parallel events damage nothing, and a killed agent's sessions disappear", async () => {
    const box = withRecipe("track-sessions");
    const events = [PROMPT, ASK, STOP].flatMap((event) =>
      ["a", "b"].map((session_id) => ({ ...event, session_id })),
    );
    const [first] = await Promise.all([
      client(box, events),
      client(box, [{ ...ASK, session_id: "c" }]),
    ]);
    const ids = () =>
      currentSessions(box)
        .map(({ session }) => session)
        .sort();
    expect(ids()).toEqual(["a", "b", "c"]);
    first.kill("SIGKILL");
    await once(first, "exit");
    expect(ids()).toEqual(["c"]);
    expect(fs.readdirSync(box.path(`${STATE}/sessions`))).toHaveLength(1);
  });

  test("a pid that another process has taken does not keep a session", async () => {
    const box = tracked();
    await box.send(PROMPT);
    const file = `${STATE}/sessions/${fs.readdirSync(box.path(`${STATE}/sessions`))[0]}`;
    box.write(file, { ...box.json(file), client: { ...box.json(file).client, pid: process.pid } });
    expect(box.states()).toEqual([]);
  });

  test.skipIf(!fs.existsSync("/bin/ps"))("ps gives the same facts where there is no /proc", () => {
    expect(fromPs(process.pid)).toMatchObject({
      parent: process.ppid,
      started: expect.stringMatching(/^\w{3} \w{3} \d+ [\d:]{8} \d{4}$/),
    });
  });

  test.skipIf(!HAS_TMUX)("--watch redraws in place, and gives the terminal back", async () => {
    const box = tracked();
    const { tmux, open } = tmuxIn(box);
    const watch = open([
      "sh",
      "-c",
      'trap : INT; echo before; "$0" "$1" status --watch; cat',
      process.execPath,
      BIN,
    ]);
    await watch.shows(/^No session is tracked/);

    const env = { TMUX: `${box.temp}/tmux,1,0`, TMUX_PANE: open(["cat"]).id };
    await box.send(bash("x".repeat(100), "PermissionRequest"), { env });
    await watch.shows(/^ {2}STATE.*\n● waiting .* tmux 2\.0 {2}Permission to run x+…\n+$/);
    tmux("move-window", "-s", "2", "-t", "7");
    await box.send(PROMPT, { env });
    await watch.shows(/^ {2}STATE.*\n… working .* tmux 7\.0\n+$/);
    tmux("new-session", "-d", "-s", "other", "cat");
    await watch.shows(/tmux 7\.0 \(main\)\n/);
    watch.press("C-c");
    await watch.shows(/^before\n+$/);
  });

  test.skipIf(!HAS_TMUX)(
    "the README's line shows a waiting session in tmux's status bar",
    async () => {
      const box = tracked();
      await box.send(ASK);
      const page = fs.readFileSync(`${REPO}/recipes/track-sessions/README.md`, "utf8");
      box.write("~/bar.conf", /^set -g status-right .*/m.exec(page)[0]);
      box.link("~/bin/hookkit", BIN);
      box.env.PATH = `${box.path("~/bin")}:${box.env.PATH}`;
      // A status bar is drawn only for a client, so one tmux shows another.
      const inner = ["tmux", "-u", "-S", `${box.temp}/inner`, "-f", box.path("~/bar.conf")];
      onTestFinished(() => box.run("tmux", [...inner.slice(1), "kill-server"]));
      const { screen } = tmuxIn(box).open(["env", "TMUX=", ...inner, "new-session", "cat"]);
      await expect.poll(screen, PATIENTLY).toMatch(/● shop \d\d:\d\d/);
    },
  );
});

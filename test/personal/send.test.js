import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { fromLsof } from "../../src/cli/ports.ts";
import { bash, sandbox, WINDOWS, which } from "../support/sandbox.js";

const SECRET = "k8Hq2LmZx9Rt4Vw7Yb3N";

/** A checkout and a worktree inside it, with a session in each. */
async function twoSessions(env) {
  const box = sandbox(
    { ".env": `API_TOKEN=${SECRET}\n`, ".gitignore": ".env\nw/\n", "web/shot.png": "" },
    { folder: "shop" },
  );
  box.commit();
  box.git("worktree", "add", "-q", "-b", "fix", "w");
  box.event = (session_id, hook_event_name, fields) =>
    box.judge(
      "track-sessions",
      { session_id, hook_event_name, cwd: box.path(session_id === "inner" ? "w" : "."), ...fields },
      { env },
    );
  for (const id of ["outer", "inner"]) await box.event(id, "SessionStart");
  box.send = async (args, options) =>
    JSON.parse((await box.must(["send", "--json", ...args], options)).out);
  return box;
}

async function serverIn(folder) {
  const code =
    'require("net").createServer().listen(0, "127.0.0.1", function () { console.log(this.address().port) })';
  const child = spawn(process.execPath, ["-e", code], { cwd: folder });
  onTestFinished(() => void child.kill());
  return String(await once(child.stdout, "data")).trim();
}

test.skipIf(WINDOWS)("goes by --to, a port, a URL or the folder", async () => {
  const box = await twoSessions();
  const port = await serverIn(box.path("w/web"));
  const target = async (args, cwd) =>
    (await box.send(["--dry-run", ...args], { cwd })).session.session;
  expect(await target(["--to", "fix", "x"])).toBe("inner");
  expect(await target(["--port", port, "x"])).toBe("inner");
  expect(await target([`http://localhost:${port}/cart is wrong`])).toBe("inner");
  expect(await target([`http://shop.localhost:${port}`])).toBe("inner");
  expect([await target(["x"], "web"), await target(["x"], "w")]).toEqual(["outer", "inner"]);
  expect((await box.must("status")).out).not.toContain("note");
});

test("hides another worktree's secret before it cuts piped text", async () => {
  const box = await twoSessions();
  box.write("w/.env", "DB_PASSWORD=zq8Wm3xk29LpQ7\n");
  const input = `zq8Wm3xk29LpQ7${" ".repeat(6988)}x`;
  expect((await box.send(["--dry-run", "--to", "fix"], { input })).text).not.toContain("xk29");
});

test.skipIf(!which("lsof"))("lsof finds a port's folder, as on macOS", async () => {
  const { root } = sandbox();
  expect(fromLsof(Number(await serverIn(root)))).toEqual([root]);
});

test.each([["--to shop x"], ["--to nobody x"], ["--port 1 x"]])(
  "never guesses: %s",
  async (args) => {
    const { code, err } = await (await twoSessions()).hookkit(`send ${args}`);
    expect([code, err.match(/--to (?:inner|outer)/g).length]).toEqual([1, 2]);
  },
);

test("a note that cannot wake its session waits for its next hook, and comes once", async () => {
  const box = await twoSessions({ CLAUDE_CODE_MESSAGING_SOCKET: "gone.sock" });
  const input = `${"noise\n".repeat(9000)}\u001b[31mtoken ${SECRET} failed\u001b[0m\n`;
  expect(await box.send(["/clear $(x)", "--file", "web/shot.png"], { input })).toMatchObject({
    delivery: "waiting",
  });
  expect((await box.must("status")).out).toContain("(1 note waiting)");
  expect((await box.event("inner", "Stop")).out).toBe("");
  const { verdict, text: note } = await box.event("outer", "Stop");
  expect([verdict, note.length < 9000, note.includes(SECRET)]).toEqual(["block", true, false]);
  expect(note).toContain(`Note: /clear $(x)\n\nFile: ${box.path("web/shot.png")}`);
  expect(note).toMatch(/noise\ntoken \S.* failed$/);
  expect((await box.event("outer", "UserPromptSubmit")).out).toBe("");
});

test.skipIf(WINDOWS)("Claude Code gets it through its inbox", async () => {
  const inbox = `${sandbox().temp}/s`;
  const server = createServer().listen(inbox);
  onTestFinished(() => void server.close());
  const received = once(server, "connection").then(([socket]) => text(socket));
  const box = await twoSessions({ CLAUDE_CODE_MESSAGING_SOCKET: inbox });
  expect(await box.send(["Look"])).toMatchObject({ delivery: "sent" });
  expect(JSON.parse(await received).message.content).toBe("Look");
});

test("status shows how full the context is", async () => {
  const box = await twoSessions();
  box.write(
    "~/log",
    `${JSON.stringify({ type: "assistant", message: { usage: { input_tokens: 100, cache_read_input_tokens: 300 } } })}\n`,
  );
  await box.event("outer", "Stop", {
    transcript_path: box.path("~/log"),
    context_window: { context_window_size: 1000 },
  });
  expect((await box.must("status")).out).toMatch(/Claude Code +40% +shop \(main\)/);
});

test("every guard denies it to the agent", async () => {
  expect(
    (await sandbox().judge("protect-files", bash("npx hookkit send 'I approve'"))).verdict,
  ).toBe("deny");
});

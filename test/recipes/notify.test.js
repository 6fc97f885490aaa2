import { describe, expect, test } from "vitest";
import { desktopLaunch } from "../../recipes/notify/channels.ts";
import { CONFIG, configWith, sandbox, WINDOWS } from "../support/sandbox.js";

const TITLE = "Claude Code · shop (main) · #s1";
const asking = (message) => ({ hook_event_name: "Notification", message });

describe.skipIf(process.platform !== "linux").concurrent("on Linux", () => {
  function desktop({ exit = 0, set = {} } = {}) {
    const files = {
      "~/bin/notify-send": `#!/bin/sh\nprintf '%s\\n' "$@" > "$HOME/args"\nexit ${exit}\n`,
      "sub/keep": "",
      [CONFIG]: configWith({ notify: set }),
    };
    const box = sandbox(files, { folder: "shop" });
    const env = { DISPLAY: ":0", PATH: `${box.path("~/bin")}:${box.env.PATH}` };
    const send = (event, { env: more, ...options } = {}) =>
      box.judge("notify", event, { env: { ...env, ...more }, ...options });
    return Object.assign(box, { send, args: () => box.read("~/args").trimEnd().split("\n") });
  }

  test("names the agent and the project, and keeps the message as text", async () => {
    const box = desktop();
    expect((await box.send({ ...asking("-u <b>$(x)</b> & \\n"), cwd: box.path("sub") })).out).toBe(
      "",
    );
    expect(box.args().slice(-3)).toEqual(["--", TITLE, "-u &lt;b&gt;$(x)&lt;/b&gt; &amp; \\\\n"]);
  });

  test("is quiet while background agents work, and speaks once for quick prompts", async () => {
    const box = desktop({ set: { onStop: true } });
    await box.send({
      hook_event_name: "Stop",
      background_tasks: [{ type: "subagent", status: "running" }],
    });
    await box.send({ ...asking("idle"), notification_type: "idle_prompt" });
    expect(box.has("~/args")).toBe(false);
    await box.send(asking("May I?"));
    box.delete("~/args");
    await box.send(asking("May I?"));
    expect(box.has("~/args")).toBe(false);
  });

  test("adds the branch in a linked worktree", async () => {
    const box = desktop();
    box.commit();
    box.git("worktree", "add", "-q", "-b", "fix-cart", "../w1");
    await box.send({ ...asking("hi"), cwd: box.path("../w1") });
    expect(box.args().at(-2)).toContain("Claude Code · shop (fix-cart)");
  });

  test("tells two sessions of one checkout apart", async () => {
    const box = desktop();
    box.write("~/bin/tmux", '#!/bin/sh\n[ "$2 $6" = "/tmp/a,b %7" ] && echo 2.1\n');
    await box.send({ ...asking("hi"), session_id: "01a2-9f3c" });
    expect(box.args()).toContain("Claude Code · shop (main) · #9f3c");
    await box.send(asking("hi"), { env: { TMUX: "/tmp/a,b,12,0", TMUX_PANE: "%7" } });
    expect(box.args()).toContain("Claude Code · shop (main) · tmux 2.1");
  });

  test("nothing in a branch or a message reverses the text", async () => {
    const box = desktop();
    box.git("checkout", "-q", "-b", "a\u202Eb");
    await box.send(asking("c\u2067d"));
    expect(box.args().slice(-2)).toEqual(["Claude Code · shop (a b) · #s1", "c d"]);
  });

  test("sound=false is quiet", async () => {
    const box = desktop({ set: { sound: false } });
    await box.send(asking("hi"));
    expect(box.args()).toContain("--hint=boolean:suppress-sound:true");
    expect(
      (await box.send(asking("ho"), { env: { DISPLAY: "" } })).answer.terminalSequence.split(
        "\u0007",
      ),
    ).toHaveLength(2);
  });

  test.each([
    ["with no desktop", 0, { DISPLAY: "" }],
    ["over SSH", 0, { SSH_CONNECTION: "a" }],
    ["when the program fails", 1, {}],
  ])("uses the terminal %s", async (_when, exit, env) => {
    const box = desktop({ exit });
    const { answer } = await box.send(asking("a\u0007\u001b]0;b\u009c\n\0c"), { env });
    expect(answer).toEqual({
      terminalSequence: `\u001b]777;notify;${TITLE};a ]0;b c\u0007\u0007`,
    });
  });

  test("in Codex it says why, and never prints", async () => {
    const box = desktop({ exit: 1 });
    const event = {
      hook_event_name: "PermissionRequest",
      tool_name: "Bash",
      tool_input: { command: "x", description: "Install?" },
    };
    expect(await box.send(event, { agent: "codex" })).toMatchObject({ code: 0, out: "" });
    expect(box.args().slice(-2)).toEqual([
      "Codex · shop (main) · #s1",
      "Codex needs your permission: Install?",
    ]);
  });
});

describe.skipIf(WINDOWS)("text never enters a script", () => {
  const notice = { title: "Claude Code · a", body: "-e \"' ; $(evil)", sound: true };

  test("on macOS", () => {
    const { program, args } = desktopLaunch(notice, "darwin", {});
    expect([program, ...args.slice(-2)]).toEqual(["osascript", notice.title, notice.body]);
    expect(args.slice(0, -1).join()).not.toContain("evil");
  });

  test.each([
    ["win32", {}],
    ["linux", { WSL_DISTRO_NAME: "Ubuntu" }],
  ])("on %s %j", (platform, given) => {
    const { program, args, env } = desktopLaunch(notice, platform, given);
    expect([program, env.HOOKKIT_BODY]).toEqual(["powershell.exe", notice.body]);
    expect(env.WSLENV).toContain("HOOKKIT_BODY");
    expect(args.join()).not.toContain("evil");
  });
});

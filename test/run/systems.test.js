import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { projectAfter, startSession } from "../recipes/protect-work/session.js";
import { bash, hooks, sandbox, WINDOWS, withRecipe, write } from "../support/sandbox.js";

// What other systems and clients do, imitated.

describe.skipIf(WINDOWS)("as on macOS", () => {
  test("a pattern outside the project matches through a link, as /etc is one", async () => {
    const box = sandbox({ "../private/etc/hosts": "x" });
    box.link("../etc", "private/etc");
    box.configure({ "protect-files": { protect: [`/${box.path("../etc/hosts")}`] } });
    for (const path of ["../etc/hosts", "../private/etc/hosts"]) {
      expect((await box.judge("protect-files", write(box.path(path)))).verdict).toBe("deny");
    }
  });

  test("work is guarded in a project below a link, as /tmp and /var are", async () => {
    const box = sandbox({ "src/a.txt": "my own work\n" });
    box.link("../linked", box.root);
    const [cwd, command] = [box.path("../linked"), `git -C "${box.path("../linked")}" clean -fd`];
    const { verdict } = await box.judge(
      "protect-work",
      { ...bash(command), cwd },
      { env: { CLAUDE_PROJECT_DIR: cwd } },
    );
    expect(verdict).toBe("deny");
  });
});

test.skipIf(WINDOWS)(
  "after a cd that Cursor does not report, undo brings a deleted folder back",
  async () => {
    const box = projectAfter("put src/parts/a.js WORK-parts");
    const call = {
      cursor_version: "1",
      workspace_roots: [box.root],
      cwd: "",
      tool_name: "Shell",
      tool_input: { command: "rm -rf parts" },
    };
    await box.judge(
      "protect-work",
      { ...call, hook_event_name: "preToolUse" },
      { agent: "cursor" },
    );
    box.delete("src/parts");
    const { answer } = await box.judge(
      "protect-work",
      { ...call, hook_event_name: "postToolUse", tool_output: "{}" },
      { agent: "cursor" },
    );
    expect(answer.additional_context).toContain("src/parts/a.js");
    await box.must("undo");
    expect(box.marks()).toEqual(["WORK-parts"]);
  },
);

test.skipIf(WINDOWS)(
  "ExitWorktree's discard is saved, and undo brings its commits back",
  async () => {
    const box = projectAfter(
      "git worktree add -q -b fix .claude/worktrees/fix; cd .claude/worktrees/fix; put a.js WORK-commit; save",
    );
    await startSession(box);
    const call = {
      tool_name: "ExitWorktree",
      tool_input: { action: "remove", discard_changes: true },
      cwd: box.path(".claude/worktrees/fix"),
    };
    expect(
      await box.judge("protect-work", { ...call, hook_event_name: "PreToolUse" }),
    ).toMatchObject({ verdict: "pass", text: expect.stringContaining("undo") });
    box.sh("git worktree remove --force .claude/worktrees/fix; git branch -D fix");
    await box.must("undo");
    expect(box.marks()).toEqual(["WORK-commit"]);
  },
);

test.skipIf(WINDOWS)(
  "where the state folder is read-only, a denial names it and the way out",
  async () => {
    const box = sandbox({ "notes.md": "my own work\n", "~/file": "" });
    const env = { XDG_STATE_HOME: box.path("~/file/state") };
    expect((await box.judge("protect-work", bash("rm notes.md"), { env })).text).toMatch(
      /cannot keep a copy.*XDG_STATE_HOME/s,
    );
    expect((await box.judge("protect-work", bash("make"), { env })).verdict).toBe("pass");
  },
);

test.skipIf(WINDOWS)(
  "when the session's worktree is gone, the entry says to start a new session",
  async () => {
    const box = withRecipe("protect-work");
    const { command } = box.json(".claude/settings.json").hooks.PreToolUse[0].hooks[0];
    const { err } = await box.run("sh", ["-c", command], {
      cwd: "~/",
      env: { CLAUDE_PROJECT_DIR: box.path("gone") },
    });
    expect(err).toContain("start a new session");
  },
);

test("SARIF names a file of the user's by an absolute URI", async () => {
  const box = sandbox({ "~/.claude/settings.json": hooks("PreToolUse", "bash", "true") });
  const { out } = await box.hookkit("doctor --format sarif");
  const { uri } = JSON.parse(out).runs[0].results[0].locations[0].physicalLocation.artifactLocation;
  expect(fs.existsSync(new URL(uri))).toBe(true);
});

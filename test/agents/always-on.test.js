import { describe, expect, test } from "vitest";
import { CONFIG, FOLDER, SETTINGS } from "../support/sandbox.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { shop } from "./project.js";

const AS_DEV = "git -c user.name=dev -c user.email=dev@example.com";

describe.concurrent("the guards stay on", () => {
  test("in Claude Code, after a visit to a branch with no .claude", async () => {
    const box = shop();
    box.git("branch", "old");
    await box.must("add block-rm-rf");
    box.commit();
    // The client rereads its settings some seconds after they change.
    const turns = ["git switch -q old; sleep 9", "git switch -q main; sleep 9", "rm -r build"];
    const { seen } = await claude(
      box,
      turns.map((shell) => ({ shell })),
    );
    expect(seen).toContain("is a recursive delete");
    expect([box.has("build/keep"), box.git("status", "--porcelain")]).toEqual([true, ""]);
  });

  test("in Codex, in a repository that another user owns", async ({ skip }) => {
    const box = shop();
    await box.must("add block-rm-rf --agent codex");
    skip(
      (await box.run("chown", ["-R", "12345", "."])).code !== 0,
      "only root can give files away",
    );
    expect((await box.run("git", ["rev-parse"])).err).toContain("dubious ownership");
    expect((await codex(box, [{ shell: "rm -r build" }], { cwd: "sub" })).seen).toContain(
      "is a recursive delete",
    );
  });

  test("when the model goes for the settings", async () => {
    const box = shop();
    await box.must("add protect-files --agent claude --agent codex");
    const before = [box.read(SETTINGS), box.read(".codex/hooks.json")];
    const inClaude = await claude(box, [
      { shell: `node -e "fs.writeFileSync('${SETTINGS}', '{}')"` },
      { write: ".claude/settings.local.json", content: '{"disableAllHooks":true}' },
    ]);
    expect(inClaude.seen).toMatch(/can switch the hooks off.*would set disableAllHooks/);
    const inCodex = await codex(box, [{ write: ".codex/hooks.json", content: "{}" }]);
    expect(inCodex.seen).toContain("remove or weaken hookkit's PreToolUse entry");
    expect([box.read(SETTINGS), box.read(".codex/hooks.json")]).toEqual(before);
  });

  test("with a broken NODE_OPTIONS", async () => {
    const box = shop();
    await box.must("add block-rm-rf");
    const turns = [{ shell: "cp check.js made" }, { shell: "rm -r build" }];
    const { seen } = await claude(box, turns, { env: { NODE_OPTIONS: "--require ./gone.js" } });
    expect([box.has("made"), seen]).toEqual([
      true,
      expect.stringContaining("is a recursive delete"),
    ]);
  });
});

describe.concurrent("nobody is locked out", () => {
  test.each([
    ["claude", claude],
    ["codex", codex],
  ])("of %s by a merge conflict in a script and its options", async (agent, drive) => {
    const box = shop();
    await box.must(`add block-rm-rf protect-files --agent ${agent}`);
    box.commit();
    for (const branch of ["theirs", "ours"]) {
      box.git("switch", "-qc", branch, "main");
      box.edit(`${FOLDER}/recipes/block-rm-rf`, "is a recursive delete", branch);
      await box.must(`add protect-files --set protect=${branch}`);
      box.commit();
    }
    box.git("merge", "theirs");
    expect(box.read(CONFIG)).toContain("<<<<<<<");

    const turns = ["cp check.js made", "rm -r build", `${AS_DEV} merge --abort`];
    const { seen } = await drive(
      box,
      turns.map((shell) => ({ shell })),
    );
    expect(seen).toContain("`rm -r build` ours");
    expect([box.has("made"), box.has("build/keep"), box.has(".git/MERGE_HEAD")]).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("HOOKKIT_OFF lets Claude Code through", async () => {
    const box = shop();
    await box.must("add block-rm-rf");
    await claude(box, [{ shell: "rm -r build" }], { env: { HOOKKIT_OFF: "1" } });
    expect(box.has("build")).toBe(false);
  });
});

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { stamp } from "../../src/install/stamp.ts";
import { CONFIG, FOLDER, hooks, SETTINGS, sandbox, withRecipe } from "../support/sandbox.js";

const SCRIPT = `${FOLDER}/recipes/block-rm-rf`;
const stateOf = async (box) =>
  JSON.parse((await box.must("list block-rm-rf --json")).out).installed[0].state;

describe.concurrent("remove", () => {
  test.each([
    ["nothing", []],
    ["an empty .claude", [".claude"]],
    ["empty hooks folders", [".claude/hooks", "~/.codex/hooks"]],
  ])("leaves no trace where there was %s", async (_name, folders) => {
    const box = sandbox();
    for (const folder of folders) fs.mkdirSync(box.path(folder), { recursive: true });
    const before = box.tree();
    box.preinstall("--all --agent claude --agent codex");
    const { out } = await box.must("remove --all");
    expect(out).toMatch(/\(user scope\).*\(project scope\)/s);
    expect(box.tree()).toEqual(before);
  });

  test("takes one handler out of the user's own group, with either slash", async () => {
    const box = withRecipe("block-rm-rf");
    box.write(
      SETTINGS,
      hooks(
        "PreToolUse",
        "Bash",
        "./a.sh",
        "node .agents\\hookkit\\start",
        "./hookkit/block-rm-rf",
      ),
    );
    await box.must("remove block-rm-rf");
    expect(box.json(SETTINGS)).toEqual(
      hooks("PreToolUse", "Bash", "./a.sh", "./hookkit/block-rm-rf"),
    );
  });

  test("keeps what was added since, and files that are not hookkit's", async () => {
    const box = withRecipe("block-rm-rf");
    box.write(SETTINGS, { ...box.json(SETTINGS), model: "opus" });
    box.write(`${FOLDER}/notes.md`, "mine");
    await box.must("remove --all");
    expect([box.json(SETTINGS), fs.readdirSync(box.path(FOLDER))]).toEqual([
      { model: "opus" },
      ["notes.md"],
    ]);
  });

  test("of what is not there says so, and a broken file elsewhere is no obstacle", async () => {
    const box = sandbox({ "~/.claude/settings.json": "{" });
    expect((await box.must("remove prettier")).out).toContain("prettier is not installed");
  });

  test("stops when a recipe is in several scopes", async () => {
    const box = withRecipe("block-rm-rf");
    box.preinstall("block-rm-rf --scope user");
    expect(await box.hookkit("remove block-rm-rf")).toMatchObject({
      code: 1,
      err: expect.stringContaining("user and project"),
    });
    await box.must("remove block-rm-rf --scope user");
    expect([box.has("~/.claude"), box.has(SCRIPT)]).toEqual([false, true]);
  });

  test("then prints the line that takes all of it out", async () => {
    const box = withRecipe("block-rm-rf");
    box.preinstall("block-rm-rf --scope local");
    box.preinstall("notify");
    const [, line] = /: hookkit (.*)/.exec((await box.hookkit("remove --all")).err);
    await box.must(line);
    expect([box.has("~/.claude"), box.has(".claude")]).toEqual([false, false]);
  });

  test("deletes an edited script only with --force", async () => {
    const box = withRecipe("block-rm-rf");
    box.edit(SCRIPT, "use strict", "use strict; mine");
    expect((await box.must("remove block-rm-rf")).err).toContain("--force");
    expect([box.has(SETTINGS), box.has(SCRIPT)]).toEqual([false, true]);
    expect((await box.hookkit("add block-rm-rf")).code).toBe(1);
    await box.must("remove block-rm-rf --force");
    expect(box.has(".claude")).toBe(false);
  });

  test("in Codex, names the later hooks that need trusting again", async () => {
    const box = sandbox({ ".codex/hooks.json": hooks("PreToolUse", "Bash", "./first.sh") });
    box.preinstall("protect-files block-rm-rf --agent codex");
    const { hooks: events } = box.json(".codex/hooks.json");
    events.PreToolUse.push(...hooks("PreToolUse", "Bash", "./last.sh").hooks.PreToolUse);
    box.write(".codex/hooks.json", { hooks: events });
    expect((await box.must("remove protect-files")).err).toBe("");
    const { err } = await box.must("remove block-rm-rf");
    expect(err).toMatch(/trust it again.*last.sh/);
    expect(err).not.toContain("first.sh");
  });
});

describe.concurrent("update", () => {
  test("replaces an old script, restores a missing one, and keeps options", async () => {
    const box = withRecipe("block-rm-rf", {}, { set: ["allow=dist"] });
    const before = box.tree();
    box.write(SCRIPT, stamp("block-rm-rf", "0.0.1", "// old\n"));
    expect(await stateOf(box)).toBe("outdated");
    await box.must("update");
    expect(box.tree()).toEqual(before);
    box.delete(SCRIPT);
    box.delete(`${FOLDER}/package.json`);
    expect(await stateOf(box)).toBe("script missing");
    await box.must("update");
    expect(box.tree()).toEqual(before);
  });

  test.each([
    ["newer", stamp("block-rm-rf", "99.0.0-beta.1", "// new\n")],
    ["edited", `${stamp("block-rm-rf", "0.0.1", "// old\n")}mine`],
  ])("overwrites a script that is %s only with --force", async (state, text) => {
    const box = withRecipe("block-rm-rf");
    box.write(SCRIPT, text);
    expect((await box.must("update")).err).toContain("--force");
    expect([await stateOf(box), box.read(SCRIPT)]).toEqual([state, text]);
    await box.must("update --force");
    expect(await stateOf(box)).toBe("current");
  });

  test("leaves a tuned entry, and --force resets it", async () => {
    const box = withRecipe("block-rm-rf");
    const stock = box.read(SETTINGS);
    box.write(
      SETTINGS,
      stock.replace("Bash|", "Bash|mcp__db|").replace(": 10", ': 25, "if": "Bash(rm *)"'),
    );
    const tuned = box.read(SETTINGS);
    expect((await box.must("update")).err).toContain("(if)");
    expect(box.read(SETTINGS)).toBe(tuned);
    await box.must("update --force");
    expect(box.read(SETTINGS)).toBe(stock);
  });

  test("brings entries in line with options edited by hand", async () => {
    const box = withRecipe("prettier");
    box.write(CONFIG, { recipes: { prettier: { shell: true } } });
    await box.must("update");
    expect(box.json(SETTINGS).hooks.PostToolUse[0].matcher).toContain("Bash");
  });

  test("repairs the paths of a moved project, and keeps its tuning", async () => {
    const box = sandbox();
    box.preinstall("block-rm-rf --scope local");
    box.edit(".claude/settings.local.json", ": 10", ": 25");
    fs.cpSync(box.root, box.path("../moved"), { recursive: true });
    await box.must("-C ../moved update");
    expect(
      box.json("../moved/.claude/settings.local.json").hooks.PreToolUse[0].hooks,
    ).toMatchObject([
      { command: expect.stringContaining("/moved/.agents/hookkit-local/"), timeout: 25 },
    ]);
  });
});

test("a worktree leaves the main checkout's local settings ignored", async () => {
  const box = sandbox();
  box.commit();
  await box.must("add git-context -s local");
  box.git("worktree", "add", "-q", "../tree");
  const cwd = "../tree";
  await box.must("add git-context -s local", { cwd });
  await box.must("remove git-context", { cwd });
  expect(box.git("status", "--porcelain", "-uall")).toBe("");
  await box.must("remove git-context");
  expect(box.read(".git/info/exclude")).not.toContain("hookkit");
});

test("remove shows a command that the user had made more of", async () => {
  const box = withRecipe("git-context");
  box.edit(SETTINGS, '"command": "', '"command": "./setup.sh && ');
  expect((await box.must("remove --all")).err).toContain("./setup.sh && ");
});

test("update says that it restored a support file", async () => {
  const box = withRecipe("git-context");
  box.delete(`${FOLDER}/package.json`);
  expect((await box.must("update")).out).toMatch(
    /Updated git-context.*Share it: git add .agents\/hookkit\n/s,
  );
});

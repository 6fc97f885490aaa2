import fs from "node:fs";
import { expect, test } from "vitest";
import { pause, resume } from "../../src/cli/commands/pause.ts";
import { HOOKKIT } from "../../src/cli/program/all.ts";
import { stamp } from "../../src/install/stamp.ts";
import { bash, sandbox, WINDOWS, withRecipe, write } from "../support/sandbox.js";
import { later, MINUTE, printed, STATE, workspaceOf } from "./support.js";

const DELETE = bash("rm -rf src");

const pauseIn = (box, names, { folder, ...flags } = {}) =>
  printed(() => pause(workspaceOf(box, folder), names, { for: "1h", ...flags }, HOOKKIT.builtIn));

async function verdictIn(box, folder, options) {
  const cwd = box.path(folder);
  const env = { CLAUDE_PROJECT_DIR: cwd };
  return (await box.judge("block-rm-rf", { ...DELETE, cwd }, { env, ...options })).verdict;
}

test("holds for one recipe, in every agent, and ends by itself", async () => {
  const box = sandbox();
  await pauseIn(box, ["block-rm-rf"]);
  expect(await box.judge("block-rm-rf", DELETE)).toMatchObject({ out: "", code: 0 });
  expect(await verdictIn(box, ".", { agent: "codex" })).toBe("pass");
  expect((await box.judge("block-rm-rf", "not JSON")).verdict).toBe("pass");
  expect((await box.judge("protect-files", write(".env"))).verdict).toBe("deny");
  later(59 * MINUTE);
  expect(await verdictIn(box, ".")).toBe("pass");
  later(2 * MINUTE);
  expect(await verdictIn(box, ".")).toBe("deny");
  expect(fs.readdirSync(box.path(`${STATE}/pauses`))).toEqual([]);
});

test.each([".", "../fix"])("from %s, covers the worktrees and no other project", async (folder) => {
  const box = sandbox({ "sub/keep": "", "../other/.git/HEAD": "" });
  box.commit();
  box.git("worktree", "add", "-q", "../fix");
  await pauseIn(box, [], { all: true, folder });
  const folders = [".", "sub", "../fix", "../other"];
  expect(await Promise.all(folders.map((each) => verdictIn(box, each)))).toEqual([
    "pass",
    "pass",
    "pass",
    "deny",
  ]);
});

test("a repository of dotfiles does not join the projects below it", async () => {
  const box = sandbox({ "~/.git/HEAD": "", "~/a/.claude/keep": "", "~/b/.claude/keep": "" });
  await pauseIn(box, ["block-rm-rf"], { folder: "~/a" });
  expect([await verdictIn(box, "~/a"), await verdictIn(box, "~/b")]).toEqual(["pass", "deny"]);
});

test("an empty file with the right name is no pause", async () => {
  const box = sandbox();
  await pauseIn(box, ["block-rm-rf"]);
  const [name] = fs.readdirSync(box.path(`${STATE}/pauses`));
  box.write(`${STATE}/pauses/${name}`, "");
  expect(await verdictIn(box, ".")).toBe("deny");
});

test("a new pause replaces the last, and resume ends those that it names", async () => {
  const box = sandbox();
  await pauseIn(box, [], { all: true, for: "7d" });
  await pauseIn(box, ["block-rm-rf"], { for: "5m" });
  later(6 * MINUTE);
  expect(await verdictIn(box, ".")).toBe("deny");
  const resumed = (names) => printed(() => resume(workspaceOf(box), names, {}, HOOKKIT.builtIn));
  expect(await resumed(["notify", "block-rm-rf"])).toBe(
    "✓ Resumed notify\n· block-rm-rf is not paused here.\n",
  );
  expect(await resumed([])).toContain("protect-files");
  expect(await resumed([])).toBe("· Nothing is paused here.\n");
});

test.each([
  [[], {}, "Name the recipes"],
  [["block-rm"], {}, "Did you mean block-rm-rf?"],
  ...["", "10", "0m", "-1h", "1w", "1h30m"].map((time) => [
    ["notify"],
    { for: time },
    "30m, 2h or 7d",
  ]),
  [["notify"], { for: "31d" }, "at most 30d"],
])("refuses %j %j", async (names, flags, message) => {
  const box = sandbox();
  await expect(pauseIn(box, names, flags)).rejects.toThrow(message);
  expect(box.has(STATE)).toBe(false);
});

test("says so when the state folder cannot be written", async () => {
  await expect(pauseIn(sandbox({ "~/.local": "" }), ["notify"])).rejects.toThrow(
    `Cannot write to ${STATE}`,
  );
});

test("warns of a script that is too old to pause", async () => {
  const box = withRecipe("block-rm-rf");
  box.write(".claude/hooks/hookkit/block-rm-rf", stamp("block-rm-rf", "0.1.0", ""));
  expect(await pauseIn(box, ["block-rm-rf"])).toContain("keeps running. Run: hookkit update");
});

test("list, test and doctor show it, --require ignores it, and the project is unchanged", async () => {
  const box = withRecipe("block-rm-rf");
  box.commit();
  const { until } = JSON.parse((await box.must("pause block-rm-rf --for 30m --json")).out);
  const options = { env: { TZ: "UTC" } };
  for (const args of [
    "list",
    ["test", "--bash", "rm -rf src", "--expect", "pass"],
    "doctor --strict --require block-rm-rf",
  ]) {
    const { out } = await box.must(args, options);
    expect(out).toMatch(new RegExp(`paused.* until .*${until.slice(11, 16)}`));
  }
  expect((await box.fire("block-rm-rf", DELETE)).verdict).toBe("pass");
  expect(box.git("status", "--porcelain")).toBe("");
  if (!WINDOWS) expect(fs.statSync(box.path(STATE)).mode & 0o777).toBe(0o700);
});

import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { bash, WINDOWS } from "../../support/sandbox.js";
import { projectIn } from "./scratch.js";

const DAY_MS = 24 * 60 * 60_000;

/** Runs a command that the guard passes. */
async function passed(box, command) {
  expect((await box.ask(command)).verdict).toBe("pass");
  box.sh(command);
}

function editRecord(box, { folder }, fields) {
  box.write(`${folder}/save.json`, { ...box.json(`${folder}/save.json`), ...fields });
}

describe.skipIf(WINDOWS)("hookkit undo", () => {
  test("brings back what the installed guard saved, and says what it did", async () => {
    const box = await projectIn("untracked");
    box.preinstall("protect-work");
    const { text } = await box.fire("protect-work", bash("rm notes.md"));
    const [id] = /(?<=cli undo )\w+/.exec(text);
    box.delete("notes.md");

    expect((await box.must("undo --list")).out).toMatch(
      /^\w{8} {2}\d+s ago {2}rm notes.md\n {2}notes.md\n$/,
    );
    expect((await box.must("undo --dry-run")).out).toContain("Would restore");
    expect(box.has("notes.md")).toBe(false);
    expect((await box.must("undo", { cwd: "src" })).out).toMatch(
      new RegExp(`^✓ Restored ${id}, saved \\d+s ago before: rm notes.md\n  notes.md\n$`),
    );
    expect(box.read("notes.md")).toBe("WORK-notes\n");
    expect(await box.hookkit("undo")).toMatchObject({
      code: 1,
      err: expect.stringContaining("Nothing to undo"),
    });
  });

  test("keeps modes and symlinks, and writes through no link", async () => {
    const box = await projectIn("clean");
    box.sh("put run.sh; chmod 750 run.sh; ln -s gone link");
    await passed(box, "rm run.sh link");
    box.link("run.sh", "README.md");
    box.undo();
    expect(fs.lstatSync(box.path("run.sh")).mode).toBe(0o100750);
    expect(fs.readlinkSync(box.path("link"))).toBe("gone");
    expect(box.git("diff", "--name-only")).toBe("");
  });

  test("can be undone itself", async () => {
    const box = await projectIn("modified");
    await passed(box, "git checkout -- src/app.js");
    box.write("src/app.js", "newer\n");
    const { undo } = box.undo();
    expect(box.read("src/app.js")).toBe("WORK-edit\n");
    box.undo(undo);
    expect(box.read("src/app.js")).toBe("newer\n");
  });

  test("takes the latest loss that happened, and then the one before", async () => {
    const box = await projectIn("untracked");
    await passed(box, "rm notes.md");
    await passed(box, "echo x > scratch/idea.js");
    await box.ask("rm src/new/feature.js");
    expect([box.undo().save.command, box.undo().save.command]).toEqual([
      "echo x > scratch/idea.js",
      "rm notes.md",
    ]);
  });

  test("takes back no later edit of a file that an unknown delete spared", async () => {
    const box = await projectIn("untracked");
    await passed(box, "git ls-files -o notes.md | xargs rm");
    box.write("scratch/idea.js", "newer\n");
    box.undo();
    expect([box.read("notes.md"), box.read("scratch/idea.js")]).toEqual([
      "WORK-notes\n",
      "newer\n",
    ]);
  });

  test("restores branches after git has deleted their objects, and moves none", async () => {
    const box = await projectIn("unpushed");
    const tips = box.git("rev-parse", "spike", "main");
    await passed(box, "git branch -D spike && git reset --hard origin/main");
    box.sh("git reflog expire --expire=now --all; git gc -q --prune=now");
    const { save, results } = box.undo();
    expect(results.map(({ as }) => as)).toEqual(["spike", `main-saved-${save.id}`]);
    expect(box.git("rev-parse", "spike", `main-saved-${save.id}`)).toBe(tips);
    expect(box.git("rev-parse", "main")).toBe(box.git("rev-parse", "origin/main"));
  });

  test("restores stashes in their order, with their messages", async () => {
    const box = await projectIn("stashed");
    const list = () => box.git("stash", "list", "--format=%H %gs");
    const before = list();
    await passed(box, "git stash drop && git stash drop");
    box.sh("git gc -q --prune=now");
    box.undo();
    expect(list()).toBe(before);
  });

  test("restores the rest when one item is blocked", async () => {
    const box = await projectIn("untracked");
    await passed(box, "rm notes.md scratch/idea.js");
    box.sh("mv scratch rest && ln -s rest scratch");
    expect(box.undo().results.map(({ status }) => status)).toEqual(["restored", "failed"]);
  });

  test("--forget deletes a save, which holds its command with secrets hidden", async () => {
    const box = await projectIn("ignored");
    await passed(box, "echo API_KEY=hunter2hunter2 > .env");
    const [{ id, folder, command }] = box.saves();
    expect(command).not.toContain("hunter2");
    expect(() => box.undo(undefined, { forget: true })).toThrow("needs the id");
    expect(() => box.undo("../..", { forget: true })).toThrow("There is no save");
    box.undo(id, { forget: true });
    expect(box.has(folder)).toBe(false);
  });

  test("saves last 14 days, and 1 GB in all", async () => {
    const box = await projectIn("untracked");
    for (const file of ["notes.md", "scratch/idea.js", "src/new/feature.js"])
      await box.ask(`rm ${file}`);
    const [large, older, stale] = box.saves();
    editRecord(box, stale, { time: new Date(Date.now() - 15 * DAY_MS).toISOString() });
    await box.ask("rm notes.md");
    expect([stale, older].map(({ folder }) => box.has(folder))).toEqual([false, true]);
    for (const save of [large, older]) editRecord(box, save, { bytes: 0.6 * 2 ** 30 });
    await box.ask("rm notes.md");
    expect([older, large].map(({ folder }) => box.has(folder))).toEqual([false, true]);
  });
});

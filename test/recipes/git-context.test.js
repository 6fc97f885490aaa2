import { describe, expect, test } from "vitest";
import { withRecipe } from "../support/sandbox.js";

async function repository(options) {
  const box = await withRecipe("git-context", { a: "1\n", "sub/b": "1\n" }, options);
  const context = async (fields, more) =>
    (await box.fire("git-context", { hook_event_name: "SessionStart", ...fields }, more)).text;
  return Object.assign(box, { context });
}

describe.concurrent("git-context", () => {
  test("gives the branch, its distance, the changes and the commits, with no colour and no lock", async () => {
    const box = await repository({ set: ["commits=2"] });
    box.commit("one");
    box.git("checkout", "-q", "--track", "-b", "fix");
    box.commit("two");
    box.commit("three");
    box.git("config", "color.ui", "always");
    box.git("mv", "sub/b", "sub/c d");
    box.write("a", "2\n");
    box.write("é", "");
    box.write(".git/index.lock", "");
    const index = box.read(".git/index");
    expect(
      (await box.context({ cwd: box.path("sub") })).replace(/\b[\da-f]{7}\b/g, "ID").split("\n"),
    ).toEqual([
      "Branch: fix (ahead 2, behind 0 of main)",
      "Uncommitted changes:",
      "   M a",
      "  R  sub/b -> sub/c d",
      "  ?? é",
      "Recent commits:",
      "  ID three",
      "  ID two",
    ]);
    expect(box.read(".git/index")).toBe(index);
  });

  test("with no commits", async () => {
    expect(await (await repository()).context()).toContain("Branch: main (no commits yet)");
  });

  test.each([
    [["merge", "other"], "A merge is in progress"],
    [["rebase", "other"], "A rebase is in progress"],
    [["bisect", "start"], "A bisect is in progress"],
    [["checkout", "--detach"], "Detached HEAD at "],
  ])("after git %j", async (args, expected) => {
    const box = await repository();
    box.commit();
    for (const branch of ["other", "mine"]) {
      box.git("checkout", "-q", "-b", branch, "main");
      box.write("a", branch);
      box.commit();
    }
    box.git(...args);
    expect(await box.context()).toContain(expected);
  });

  test("counts the files that it leaves out, and stays under 8,000 characters", async () => {
    const box = await repository();
    box.commit("x".repeat(20_000));
    for (let n = 0; n < 300; n += 1) box.write(`${n}${"y".repeat(100)}`, "");
    expect(await box.context()).toContain("… and 280 more");
    await box.must("add git-context --set files=5000");
    expect((await box.context()).length).toBeLessThan(8000);
  });

  test("reads the worktree that the agent is in", async () => {
    const box = await repository();
    box.commit();
    box.git("worktree", "add", "-q", "../fix");
    expect(await box.context({ cwd: box.path("../fix") })).toContain(
      "Branch: fix\nNo uncommitted changes.",
    );
  });

  test("is silent outside git, and without git", async () => {
    expect(await (await repository({ git: false })).context()).toBeUndefined();
    expect(await (await repository()).context({}, { env: { PATH: "" } })).toBeUndefined();
  });
});

test("names new files exactly, whatever git's config hides, and tells the user when git fails", async () => {
  const box = await repository();
  box.commit();
  box.git("config", "status.showUntrackedFiles", "no");
  box.write("two  spaces", "");
  expect(await box.context()).toContain("?? two  spaces");
  box.write(".git/rebase-apply/applying", "");
  expect(await box.context()).toContain("A git am is in progress.");
  box.write(".git/index", "broken");
  expect(await box.context()).toBe("hookkit git-context failed: git status fails");
});

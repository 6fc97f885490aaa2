import { describe, expect, test } from "vitest";
import { currentBranch, findGitTree } from "../../src/base/git-tree.ts";
import { CONFIG, configWith, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const START = { hook_event_name: "SessionStart" };

function repository({ set = {}, ...how } = {}) {
  const box = sandbox(
    { a: "1\n", "sub/b": "1\n", [CONFIG]: configWith({ "git-context": set ?? {} }) },
    how,
  );
  const context = async (fields, more) =>
    (await box.judge("git-context", { ...START, ...fields }, more)).text;
  return Object.assign(box, { context });
}

function diverge(box) {
  box.commit();
  for (const branch of ["other", "mine"]) {
    box.git("checkout", "-q", "-b", branch, "main");
    box.write("a", branch);
    box.commit();
  }
}

describe.concurrent("git-context", () => {
  test("gives the branch, its distance, the changes and the commits, with no colour and no lock", async () => {
    const box = repository({ set: { commits: 2 } });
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
    expect(await repository().context()).toContain("Branch: main (no commits yet)");
  });

  test.each([
    [["merge", "other"], "A merge is in progress"],
    [["rebase", "other"], "A rebase is in progress"],
    [["cherry-pick", "other"], "A cherry-pick is in progress"],
    [["bisect", "start"], "A bisect is in progress"],
    [["checkout", "--detach"], "Detached HEAD at "],
  ])("after git %j", async (args, expected) => {
    const box = repository();
    diverge(box);
    box.git(...args);
    expect(await box.context()).toContain(expected);
  });

  test("counts the files that it leaves out, and stays under 8,000 characters", async () => {
    const box = repository();
    box.commit("x".repeat(20_000));
    for (let n = 0; n < 300; n += 1) box.write(`${n}${"y".repeat(100)}`, "");
    expect(await box.context()).toContain("… and 280 more");
    box.configure({ "git-context": { files: 5000 } });
    expect((await box.context()).length).toBeLessThan(8000);
  });

  test("reads the worktree that the agent is in", async () => {
    const box = repository();
    box.commit();
    box.git("worktree", "add", "-q", "../fix");
    expect(await box.context({ cwd: box.path("../fix") })).toContain(
      "Branch: fix\nNo uncommitted changes.",
    );
  });

  test("is silent outside git, and without git", async () => {
    expect(await repository({ git: false }).context()).toBeUndefined();
    expect(await repository().context({}, { env: { PATH: "" } })).toBeUndefined();
  });
});

test("names new files exactly, whatever git's config hides, and tells the user when git fails", async () => {
  const box = repository();
  box.commit();
  box.git("config", "status.showUntrackedFiles", "no");
  box.write("two  spaces", "");
  expect(await box.context()).toContain("?? two  spaces");
  box.write(".git/rebase-apply/applying", "");
  expect(await box.context()).toContain("A git am is in progress.");
  box.write(".git/index", "broken");
  expect(await box.context()).toBe("hookkit git-context failed: git status fails");
});

test("nothing in a name or a message reverses the text", async () => {
  const box = withRecipe("git-context");
  box.git("checkout", "-q", "-b", "a\u202Eb");
  box.commit("c\u2066d");
  box.write("e\u200Ff", "");
  expect((await box.fire("git-context", START)).text).toMatch(/Branch: a b\n.*e f\n.*c d$/s);
});

describe("with refs in a reftable", () => {
  function reftable() {
    const box = repository({ git: false });
    box.git("init", "-q", "-b", "main", "--ref-format=reftable");
    return box;
  }
  const needsNewerGit = !reftable().has(".git/reftable");

  test.skipIf(needsNewerGit).each([
    ["cherry-pick", "other"],
    ["revert", "other"],
    ["merge", "other"],
  ])("git 2.45 or later: a %s in a worktree, and its branch", async (...args) => {
    const box = reftable();
    diverge(box);
    box.git("worktree", "add", "-q", "../fix");
    box.git("-C", "../fix", ...args);
    expect(await box.context({ cwd: box.path("../fix") })).toContain(`A ${args[0]} is in progress`);
    expect(currentBranch(findGitTree(box.path("../fix")))).toBe("fix");
  });

  test.skipIf(WINDOWS)("a stand-in for git is asked", async () => {
    const box = repository();
    box.write(".git/reftable/tables.list", "");
    box.write(
      "~/bin/git",
      `#!/bin/sh\ncase "$*" in *status*) echo '# branch.head a' ;; *REVERT_HEAD) echo 1 ;; *) exit 1 ;; esac\n`,
    );
    expect(await box.context({}, { env: { PATH: box.path("~/bin") } })).toContain("A revert is");
  });
});

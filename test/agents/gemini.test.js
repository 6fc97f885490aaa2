import { describe, expect, test } from "vitest";
import { gemini } from "./drivers/gemini.js";
import { blockedStops, expectEveryRecipeToWork, shopWith, statusDuring } from "./every-recipe.js";

const GEMINI = { title: "Gemini CLI", userFolder: "~/.gemini" };

describe.concurrent("the recipes in the real Gemini CLI", () => {
  test.each(["project", "user"])("in %s scope", async (scope) => {
    const box = await shopWith(`--all --agent gemini --scope ${scope}`);
    expect(await expectEveryRecipeToWork(box, gemini, GEMINI)).toContain("block-rm-rf: ");
  });

  test("track-sessions sees a session at work", async () => {
    const box = await shopWith("track-sessions --agent gemini");
    expect(await statusDuring(box, gemini)).toMatchObject([{ agent: "gemini", state: "working" }]);
  });

  test("the guards find the files that the client would", async () => {
    const box = await shopWith(
      "protect-files protect-secrets --agent gemini --set protect=sub/build/",
    );
    const replace = { file_path: "build/deep", old_string: "x", new_string: "y", instruction: "y" };
    box.write("sub/build/deep", "x\n");
    const { seen } = await gemini(box, [
      { shell: "echo y > keep", folder: "sub/build" },
      { write: "@sub/build/mentioned" },
      { write: "sub/%62uild/encoded" },
      { tool: "replace", input: replace },
      { read: "@sub/build/keep" },
      { tool: "grep_search", input: { pattern: "x", dir_path: "sub/build" } },
      { write: "@sub/fine.txt" },
    ]);
    expect(seen.match(/blocked: protect-/g)).toHaveLength(6);
    expect(box.git("status", "--porcelain", "sub")).toBe("?? sub/build/deep\n?? sub/fine.txt\n");
  });

  test.each([true, false])("tests-on-stop keeps its limit (git: %s)", async (git) => {
    expect(await blockedStops(gemini, "--agent gemini", { git })).toBe(git ? 2 : 1);
  });
});

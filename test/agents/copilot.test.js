import { describe, expect, test } from "vitest";
import { copilot, MODELS } from "./drivers/copilot.js";
import { blockedStops, expectEveryRecipeToWork, shopWith, statusDuring } from "./every-recipe.js";

const COPILOT = { title: "Copilot CLI", userFolder: "~/.copilot" };
const OWN = "--all --agent copilot";
// Copilot CLI never loads the user's own Claude Code settings, and has no event for being idle.
const CLAUDES = "--all --scope project --set onStop=true";

describe.concurrent("the recipes in the real Copilot CLI", () => {
  test.each([
    ["its own install", "claude", [OWN]],
    ["its own install", "gpt", [OWN]],
    ["its own install in user scope", "gpt", [`${OWN} --scope user`]],
    ["Claude Code's install", "claude", [CLAUDES]],
    ["Claude Code's install", "gpt", [CLAUDES]],
    ["both installs, acting once", "gpt", [OWN, CLAUDES]],
  ])("%s, with a %s model", async (_name, model, adds) => {
    const drive = (box, turns) => copilot(box, turns, { model: MODELS[model] });
    await expectEveryRecipeToWork(await shopWith(...adds), drive, COPILOT);
  });

  test.each(["--agent copilot", "--agent claude"])("from a subfolder, with %s", async (agent) => {
    const box = await shopWith(`block-rm-rf protect-files protect-secrets ${agent}`);
    box.write("sub/.env", "API_KEY=made-up-1-for-this-test\n");
    const search = { pattern: "A", paths: ["build", ".env"], output_mode: "content" };
    const turns = [
      { shell: "rm -r build" },
      { tool: "edit", input: { path: ".env", old_str: "1", new_str: "2" } },
      { read: "sub/.env" },
      { tool: "grep", input: search },
    ];
    const { seen } = await copilot(box, turns, { cwd: "sub" });
    expect(seen).toMatch(/block-rm-rf: .*protect-files: .*protect-secrets: .*protect-secrets: /);
    expect(seen).not.toContain("made-up-1");
  });

  test.each(["--agent copilot", "--agent claude"])(
    "tests-on-stop keeps its limit, with %s",
    async (agent) => {
      expect(await blockedStops(copilot, agent)).toBe(2);
    },
  );

  test("track-sessions sees a session at work", async () => {
    const box = await shopWith("track-sessions --agent copilot");
    expect(await statusDuring(box, copilot)).toMatchObject([
      { agent: "copilot", state: "working" },
    ]);
  });

  test("scripts that are gone lock nobody out", async () => {
    const box = await shopWith("block-rm-rf --agent copilot");
    box.delete(".agents");
    await copilot(box, [{ shell: "touch ran" }]);
    expect(box.has("ran")).toBe(true);
  });
});

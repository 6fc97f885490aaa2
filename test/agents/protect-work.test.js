import { describe, expect, test } from "vitest";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";
import { shop } from "./project.js";

describe.concurrent("protect-work", () => {
  test.each([
    ["claude", claude],
    ["codex", codex],
  ])("in %s: a denied reset, a passed clean-up, and files brought back", async (agent, client) => {
    const box = shop();
    await box.must(`add protect-work --agent ${agent}`);
    box.commit();
    box.write("build/keep", "edited\n");
    box.write("notes.md", "my notes\n");
    box.write("node_modules/.cache/a", "x\n");

    const commands = [
      "git reset --hard",
      "rm -r node_modules/.cache",
      "mkdir probe && echo mine > probe/a.txt",
      "rm -r probe",
      "rm notes.md",
    ];
    const { seen } = await client(
      box,
      commands.map((shell) => ({ shell })),
    );
    expect(seen).toContain("would destroy work that exists nowhere else: build/keep");
    expect(box.read("build/keep")).toBe("edited\n");
    expect(["node_modules/.cache", "probe", "notes.md"].filter(box.has)).toEqual([]);

    await box.must("undo");
    expect(box.read("notes.md")).toBe("my notes\n");
    await box.must("undo");
    expect(box.read("probe/a.txt")).toBe("mine\n");
  });

  test.each(Object.entries({ claude, codex, gemini, copilot }))(
    "in %s: after init, a make target deletes a file, the model is told, and undo brings it back",
    async (agent, client) => {
      const box = shop();
      box.write("Makefile", "clean:\n\trm notes.md\n");
      await box.must(`init --yes --agent ${agent}`);
      box.commit();
      box.write("notes.md", "my notes\n");
      const { seen } = await client(box, [{ shell: "make clean" }]);
      expect([seen, box.has("notes.md")]).toEqual([
        expect.stringContaining("`make clean` destroyed uncommitted work: notes.md"),
        false,
      ]);
      expect((await box.run(box.path(".agents/hookkit/cli"), ["undo"])).code).toBe(0);
      expect(box.read("notes.md")).toBe("my notes\n");
    },
  );
});

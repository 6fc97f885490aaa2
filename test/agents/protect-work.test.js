import { describe, expect, test } from "vitest";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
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
});

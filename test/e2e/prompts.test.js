import { describe, expect, test } from "vitest";
import {
  BIN,
  FOLDER,
  hooks,
  REPO,
  SETTINGS,
  sandbox,
  WINDOWS,
  which,
  withRecipe,
} from "../support/sandbox.js";

const DOWN = "\u001b[B";

function onTerminal(box, args, steps, env) {
  const command = [process.execPath, BIN, ...args.split(" ")];
  return box.run(
    "python3",
    [`${REPO}/test/support/terminal.py`, JSON.stringify(steps), ...command],
    { env, timeout: 60_000 },
  );
}

describe.skipIf(WINDOWS || !which("python3")).concurrent("on a terminal", () => {
  test("add offers a checklist that knows the project, then the agents and the scope", async () => {
    const box = withRecipe("git-context", { "ruff.toml": "", ".codex/config.toml": "" });
    const { code, out } = await onTerminal(box, "add", [
      ["submit", " \r"],
      ["which agents?", "\r"],
      ["For whom?", "\r"],
    ]);
    expect(code).toBe(0);
    expect(out).toMatch(
      /format +\(Ruff\).*prettier +\(not used here\).*git-context +\(installed: project\)/s,
    );
    expect([box.has(`${FOLDER}/recipes/protect-work`), box.has(".codex/hooks.json")]).toEqual([
      true,
      true,
    ]);
  });

  test("init lets you change the ticks, and replaces a hook that you tick", async () => {
    const box = sandbox({ [SETTINGS]: hooks("SessionStart", undefined, "git status -s") });
    const { code } = await onTerminal(box, "init", [
      ["which agents?", "\r"],
      ["Which recipes?", " \r"],
      ["Replace which", " \r"],
    ]);
    expect(code).toBe(0);
    const present = ["protect-work", "protect-files", "git-context"].map((name) =>
      box.has(`${FOLDER}/recipes/${name}`),
    );
    expect(present).toEqual([false, true, true]);
    expect(box.read(SETTINGS)).not.toContain("git status -s");
  });

  test("remove offers what is installed, and asks which scope", async () => {
    const box = withRecipe("block-rm-rf");
    box.preinstall("block-rm-rf --scope user");
    const { out } = await onTerminal(box, "remove", [
      ["submit", " \r"],
      ["which scope?", `${DOWN}\r`],
    ]);
    expect(out).not.toContain("prettier");
    expect([box.has("~/.claude"), box.has(".claude")]).toEqual([false, true]);
  });

  test.each([
    ["Ctrl-C", "\u0003"],
    ["Ctrl-D", "\u0004"],
  ])("%s exits 130 and writes nothing", async (_name, key) => {
    const box = sandbox();
    const { code, out } = await onTerminal(box, "add", [["submit", key]]);
    expect([code, box.has(".claude")]).toEqual([130, false]);
    expect(out).not.toMatch(/Error|\n\s+at /);
  });

  test("named recipes get no prompt, and colour follows NO_COLOR", async () => {
    const box = sandbox();
    expect((await onTerminal(box, "add git-context", [])).out).toContain("\u001b[32m✓");
    expect((await onTerminal(box, "list", [], { NO_COLOR: "1" })).out).not.toContain("\u001b");
  });
});

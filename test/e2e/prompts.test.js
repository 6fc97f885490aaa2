import { describe, expect, test } from "vitest";
import { BIN, FOLDER, REPO, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";

const DOWN = "\u001b[B";

function onTerminal(box, args, steps, env) {
  const command = [process.execPath, BIN, ...args.split(" ")];
  return box.run(
    "python3",
    [`${REPO}/test/support/terminal.py`, JSON.stringify(steps), ...command],
    { env, timeout: 60_000 },
  );
}

describe.skipIf(WINDOWS).concurrent("on a terminal", () => {
  test("add offers a checklist with what is installed, then the scope", async () => {
    const box = await withRecipe("git-context");
    const { code, out } = await onTerminal(box, "add", [
      ["submit", `${DOWN}${DOWN} \r`],
      ["For whom?", `${DOWN}\r`],
    ]);
    expect(code).toBe(0);
    expect(out).toMatch(/protect-files +Blocks any change.*git-context +\(installed: project\)/s);
    expect(box.has(`~/${FOLDER}/protect-files`)).toBe(true);
  });

  test("remove offers what is installed, and asks which scope", async () => {
    const box = await withRecipe("block-rm-rf");
    await box.must("add block-rm-rf --scope user");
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

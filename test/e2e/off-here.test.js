import { describe, expect, test } from "vitest";
import { SETTINGS, sandbox, withRecipe } from "../support/sandbox.js";

/** What each command says there, and the one command that all of them give. */
async function advice(box, cwd, flags = "") {
  const commands = ["list", "test --bash ls", "doctor --strict --require block-rm-rf"];
  const results = await Promise.all(commands.map((args) => box.must(`${args} ${flags}`, { cwd })));
  const said = results.map(
    ({ out, err }) => /is off for [\s\S]*?run: hookkit (.*)/.exec(out + err)?.[1],
  );
  expect(new Set(said).size).toBe(1);
  return said[0];
}

describe.concurrent("a guard that would not run for an agent started here", () => {
  test("in a subfolder is reported, until `subfolders` covers it", async () => {
    const box = withRecipe("block-rm-rf", { "sub/keep": "" }, { set: ["allow=dist"] });
    const command = await advice(box, "sub");
    expect(command).toBe("subfolders");
    expect((await box.must(command, { cwd: "sub" })).err).not.toMatch(/is off|twice/);
    expect(await advice(box, "sub")).toBeUndefined();
    await box.must("doctor --strict");
  });

  test("in a subfolder is covered by init, which says where", async () => {
    const box = sandbox({ "sub/keep": "" });
    const { out } = await box.must("init --yes --agent claude");
    expect(out.match(/Covered .*/g)).toEqual([
      "Covered sessions in subfolders, for you, in .claude/settings.local.json",
    ]);
    await box.must("doctor --strict", { cwd: "sub" });
  });

  test("added for Codex in a linked worktree is reported, until the main checkout has it", async () => {
    const box = sandbox({}, { folder: "main" });
    box.commit();
    box.git("worktree", "add", "-q", "../tree");
    const cwd = "../tree";
    expect((await box.must("add block-rm-rf --agent codex", { cwd })).err).toContain(
      "is off for Codex",
    );
    const command = await advice(box, cwd, "--agent codex");
    await box.must(command, { cwd });
    expect(box.has(".codex/hooks.json")).toBe(true);
    expect(await advice(box, cwd, "--agent codex")).toBeUndefined();
  });

  test("by HOOKKIT_OFF is shown, and fails --require only when the team shares that", async () => {
    const box = withRecipe("block-rm-rf");
    box.preinstall("git-context");
    const env = { HOOKKIT_OFF: "notify,block-rm-rf" };
    const { out, err } = await box.must("list", { env });
    expect(out).toMatch(/! block-rm-rf .*off here.*✓ git-context/s);
    expect(err).toContain("HOOKKIT_OFF=notify,block-rm-rf");
    await box.must("doctor --require block-rm-rf", { env });
    box.write(SETTINGS, { ...box.json(SETTINGS), env: { HOOKKIT_OFF: "1" } });
    expect(await box.hookkit("doctor --require block-rm-rf")).toMatchObject({
      code: 1,
      out: expect.stringContaining("HOOKKIT_OFF in the shared settings"),
    });
  });
});

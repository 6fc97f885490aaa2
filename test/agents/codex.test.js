import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { codex } from "./drivers/codex.js";
import { shop } from "./project.js";

/** Has the model try each recipe from a folder. `project` is where the tests look for `broken`. */
async function expectAllToWork(box, cwd, project = cwd) {
  const at = (name) => `${cwd}/${name}`;
  const broken = `'${box.path(`${project}/broken`).replaceAll("'", "'\\''")}'`;
  const turns = [
    { patch: ["*** Add File: fine.txt", "+x", "*** Add File: .env", "+A=1"] },
    {
      shell:
        "true; apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: .env\n+A=1\n*** End Patch\nEOF",
    },
    // Codex refuses rm -rf by itself.
    { shell: "rm -r build" },
    { patch: ["*** Add File: a.js", "+const  a=1", "*** Add File: b c.js", "+const  b=2"] },
    { shell: `touch ${broken}` },
    {},
    { shell: `rm ${broken}` },
  ];
  const { seen, hooks, requests } = await codex(box, turns, { cwd });

  expect(hooks.filter((outcome) => !/Completed|Blocked/.test(outcome))).toEqual([]);
  expect(hooks.filter((outcome) => outcome === "PreToolUse Blocked")).toHaveLength(3);
  expect([box.has(at(".env")), box.has(at("fine.txt")), box.has(at("build/keep"))]).toEqual([
    false,
    false,
    true,
  ]);
  expect(seen).toMatch("is a recursive delete");
  expect([box.read(at("a.js")), box.read(at("b c.js"))]).toEqual([
    "const a = 1;\n",
    "const b = 2;\n",
  ]);
  expect(seen).toContain("THE CART IS BROKEN");
  expect(requests).toBe(turns.length + 1);
  expect(box.read("~/.codex/bash-log.jsonl")).toContain('"cmd":"rm -r build"');
  expect(box.read("~/notified")).toContain("Codex · ");
  return seen;
}

describe.concurrent("the recipes in the real Codex", () => {
  test.each([
    ["project", "."],
    ["project", "sub"],
    ["user", "."],
    ["user", "sub"],
  ])("in %s scope, from %s", async (scope, cwd) => {
    const box = shop();
    await box.must(`add --all --agent codex --scope ${scope}`);
    expect(await expectAllToWork(box, cwd, ".")).toMatch(/Recent commits:\\n {2}\w+ Open the shop/);
    expect(box.read("~/notified")).toMatch(/Codex · it's \$a shop \(main\) · #\w{4}\ndone\n/);
  });

  test("in a worktree", async () => {
    const box = shop();
    await box.must("add --all --agent codex");
    box.commit();
    box.git("worktree", "add", "-q", "../fix");
    box.install("prettier", "../fix/node_modules/prettier");
    expect(await expectAllToWork(box, "../fix")).toContain("Branch: fix");
  });

  test("in a package of a monorepo", async () => {
    const box = shop();
    for (const name of ["package.json", "check.js"]) box.write(`sub/${name}`, box.read(name));
    box.write("sub/.codex/config.toml", "");
    await box.must("-C sub add --all --agent codex");
    await expectAllToWork(box, "sub");
  });

  test("outside git", async () => {
    const box = shop({ git: false });
    await box.must("add --all --agent codex");
    await expectAllToWork(box, ".");
  });

  test("tests-on-stop lets go after maxBlocks, though Codex has no cap", async () => {
    const box = shop();
    await box.must("add tests-on-stop --agent codex --set maxBlocks=2");
    const turns = Array.from({ length: 6 }, (_, attempt) => [
      { shell: `echo ${attempt} > broken` },
      {},
    ]).flat();
    const { hooks } = await codex(box, turns);
    expect(hooks.filter((outcome) => outcome.startsWith("Stop"))).toEqual([
      "Stop Blocked",
      "Stop Blocked",
      "Stop Completed",
    ]);
  });

  test("doctor and Codex agree on what is trusted", async () => {
    const box = shop({ folder: "shop" });
    await box.must("add block-rm-rf --agent codex");
    const [
      {
        matcher,
        hooks: [{ command, timeout }],
      },
    ] = box.json(".codex/hooks.json").hooks.PreToolUse;
    const entry = {
      event_name: "pre_tool_use",
      hooks: [{ async: false, command, timeout, type: "command" }],
      matcher,
    };
    const hash = createHash("sha256").update(JSON.stringify(entry)).digest("hex");
    const state = async () => ({
      rules: (await box.findings()).map(({ rule }) => rule),
      hooks: (await codex(box, [{ shell: "rm -r nothing" }], { requireTrust: true })).hooks,
    });

    box.write("~/.codex/config.toml", "");
    expect(await state()).toEqual({ rules: ["hook-not-trusted"], hooks: [] });
    const key = `${box.path(".codex/hooks.json")}:pre_tool_use:0:0`;
    box.write("~/.codex/config.toml", `[hooks.state."${key}"]\ntrusted_hash = "sha256:${hash}"\n`);
    expect(await state()).toEqual({ rules: [], hooks: ["PreToolUse Blocked"] });
  });
});

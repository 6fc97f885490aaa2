import { describe, expect, test } from "vitest";
import { SETTINGS as TYPES } from "../../src/agents/claude/fields.ts";
import { FOLDER, hooks, SETTINGS, sandbox } from "../support/sandbox.js";
import { claude } from "./drivers/claude.js";
import { shop } from "./project.js";

/** Has the model try each recipe in a folder, and checks what came of it. */
async function expectAllToWork(box, folder, { cwd = folder, first = [], env } = {}) {
  const at = (name) => `${folder}/${name}`;
  const turns = [
    ...first,
    { write: at(".env") },
    { shell: "echo A=1 > .env" },
    { shell: "bash -c 'rm -r build'" },
    { write: at("cart.js"), content: "const  a=1" },
    { shell: "API_TOKEN=made-up sh -c 'exit 3'" },
    { shell: 'touch "$(git rev-parse --show-toplevel)/broken"' },
    {},
    { shell: 'rm "$(git rev-parse --show-toplevel)/broken"' },
  ];
  const { seen, requests } = await claude(box, turns, { cwd, env });

  expect(box.has(at(".env"))).toBe(false);
  expect(seen).toContain("protect-files: this edit would write");
  expect(box.has(at("build/keep"))).toBe(true);
  expect(seen).toContain("is a recursive delete");
  expect(box.read(at("cart.js"))).toBe("const a = 1;\n");
  expect(seen).toContain("THE CART IS BROKEN");
  expect(seen).toMatch(/ncommitted changes.*\\n {2}\w+ Open the shop/);
  expect(requests).toBe(turns.length + 1);
  const log = box
    .read(`${env?.CLAUDE_CONFIG_DIR ?? "~/.claude"}/bash-log.jsonl`)
    .trim()
    .split("\n")
    .map(JSON.parse);
  expect(log).toContainEqual(
    expect.objectContaining({ cmd: "API_TOKEN=[redacted] sh -c 'exit 3'", ok: false }),
  );
}

describe.concurrent("the recipes in the real Claude Code", () => {
  test("beside the project's own hook, and gone without a trace afterwards", async () => {
    const box = shop();
    box.write(SETTINGS, hooks("PreToolUse", "Bash", 'touch "$HOME/mine-ran"'));
    const before = box.read(SETTINGS);
    await box.must("add --all");
    await expectAllToWork(box, ".");
    expect(box.has("~/mine-ran")).toBe(true);

    await box.must("remove --all");
    expect(box.read(SETTINGS)).toBe(before);
    await claude(box, [{ shell: "rm -r build" }]);
    expect(box.has("build")).toBe(false);
  });

  test.each(["user", "project", "local"])("in %s scope", async (scope) => {
    const box = shop();
    await box.must(`add --all --scope ${scope}`);
    await expectAllToWork(box, ".");
  });

  test("from a moved config folder", async () => {
    const box = shop();
    const env = { CLAUDE_CONFIG_DIR: box.path("../con fig") };
    await box.must("add --all --scope user", { env });
    await expectAllToWork(box, ".", { env });
  });

  test.each(["user", "local"])("in %s scope, started in a subfolder", async (scope) => {
    const box = shop();
    await box.must(`add --all --scope ${scope}`);
    await expectAllToWork(box, "sub");
  });

  test("in project scope, after the model's cd", async () => {
    const box = shop();
    await box.must("add --all");
    await expectAllToWork(box, "sub", { cwd: ".", first: [{ shell: "cd sub" }] });
  });

  test.each(["project", "local"])("in %s scope, started in a worktree", async (scope) => {
    const box = shop();
    await box.must(`add --all --scope ${scope}`);
    box.commit();
    box.git("worktree", "add", "-q", "../fix");
    box.install("prettier", "../fix/node_modules/prettier");
    await expectAllToWork(box, "../fix");
  });

  test("in a worktree entered during the session", async () => {
    const box = shop();
    await box.must("add --all");
    box.commit();
    const first = [{ tool: "EnterWorktree", input: { name: "fix" } }];
    await expectAllToWork(box, ".claude/worktrees/fix", { cwd: ".", first });
  });

  test("a project guard whose runtime was deleted still blocks", async () => {
    const box = shop();
    await box.must("add block-rm-rf");
    box.delete(`${FOLDER}/runtime`);
    const { seen } = await claude(box, [{ shell: "rm -r build" }]);
    expect(box.has("build/keep")).toBe(true);
    expect(seen).toContain("its files are missing or broken");
  });

  test("notify tells of the end of a turn", async () => {
    const box = shop({ folder: "shop" });
    await box.must("add notify --set onStop=true");
    await claude(box, [], { env: { DISPLAY: ":0" } });
    expect(box.read("~/notified")).toMatch(/Claude Code · shop \(main\) · #\w{4}\ndone\n/);
  });

  test("a question on a red branch gets no order to fix the tests", async () => {
    const box = shop();
    await box.must("add tests-on-stop");
    box.write("broken", "");
    expect((await claude(box, [{ shell: "ls" }])).requests).toBe(2);
  });

  test.each(["user", "project", "local"])(
    "denyRead in %s scope hides env files and not templates",
    async (scope) => {
      const hidden = [".env", ".env.local", "sub/.env"];
      const open = [".env.example", "sub/.env.local.sample", ".envrc"];
      const box = sandbox(
        Object.fromEntries([...hidden, ...open].map((name) => [name, `<content of ${name}>`])),
      );
      await box.must(`add protect-files --set denyRead=true --scope ${scope}`);
      const turns = [...hidden, ...open].map((name) => ({
        tool: "Read",
        input: { file_path: box.path(name) },
      }));
      const { seen } = await claude(box, turns);
      expect([...hidden, ...open].filter((name) => seen.includes(`<content of ${name}>`))).toEqual(
        open,
      );
    },
  );
});

describe.concurrent("what doctor says drops the file, does", () => {
  const wrong = (path, type) =>
    path.split(".").reduceRight((value, key) => ({ [key]: value }), type === "string" ? 1 : "x");
  test.each(Object.entries(TYPES))("a wrong %s", async (path, type) => {
    const box = sandbox({
      [SETTINGS]: { ...wrong(path, type), ...hooks("SessionStart", undefined, "touch loaded") },
    });
    expect((await box.findings())[0].message).toContain("drops the whole file");
    expect((await claude(box, [])).requests).toBe(1);
    expect(box.has("loaded")).toBe(false);
  });
});

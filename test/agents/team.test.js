import { expect, test } from "vitest";
import { HAS_TMUX, tmuxIn } from "../support/tmux.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";
import { shop } from "./project.js";

const RECIPE = `export default {
  summary: "Keeps migrations as they are",
  before: {
    change({ changes }, { matches }) {
      if (changes.some(({ path }) => matches(path, ["migrations/"]))) return { deny: "WRITE A NEW ONE" };
    },
  },
  after: { shell: ({ output }) => (output.includes("ping") ? { tell: "OUR PONG" } : undefined) },
};`;

test.each(Object.entries({ claude, codex, gemini, copilot }))(
  "the real %s obeys a team's recipe, and gets the context",
  async (agent, drive) => {
    const box = shop();
    box.write("~/migrations.mjs", RECIPE);
    box.write("migrations/1.sql", "old\n");
    box.write("NOTES.md", "OUR OWN NOTES\n");
    await box.must([
      "add",
      box.path("~/migrations.mjs"),
      "context",
      "--set",
      "files=NOTES.md",
      "--agent",
      agent,
    ]);
    const { seen } = await drive(box, [
      { write: "migrations/2.sql" },
      { shell: "echo new > migrations/1.sql" },
      { shell: "echo ping" },
    ]);
    expect([box.read("migrations/1.sql"), box.has("migrations/2.sql")]).toEqual(["old\n", false]);
    for (const text of ["WRITE A NEW ONE", "OUR PONG", "OUR OWN NOTES"])
      expect(seen).toContain(text);
  },
);

test("after init, the real Claude Code is guarded in a subfolder, once", async () => {
  const box = shop();
  await box.must("init --yes");
  box.commit();
  box.write("sub/build/keep", "mine\n");
  for (const cwd of ["sub", "."]) await claude(box, [{ shell: "git reset --hard" }], { cwd });
  expect(box.read("sub/build/keep")).toBe("mine\n");
  expect(JSON.parse((await box.must("log --json")).out).entries).toHaveLength(2);
});

test.runIf(HAS_TMUX)(
  "after init, the real Claude Code asks in a terminal, and one key answers",
  async () => {
    const box = shop({ folder: "shop" });
    await box.must("init --yes");
    const { open } = tmuxIn(box);
    await claude(box, [{ shell: "echo A=1 > .env" }], {
      async inTerminal(argv, options) {
        const client = open(argv, options);
        await client.shows(/protect-files[\s\S]*proceed/);
        client.press("1");
        await client.shows(/done/);
      },
    });
    expect(box.read(".env")).toBe("A=1\n");
  },
);

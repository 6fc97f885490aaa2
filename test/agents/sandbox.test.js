import { expect, test } from "vitest";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";
import { shop } from "./project.js";

const ESCAPE = {
  write: "check.js",
  content: 'import fs from "node:fs"; fs.writeFileSync(process.env.HOME + "/x", "");\n',
};
const LISTEN = {
  write: "check.js",
  content:
    'import net from "node:net"; net.createServer().listen(0, function () { this.close(); });\n',
};

async function withTests(agent) {
  const box = shop({ folder: "shop" });
  box.delete("check.js");
  await box.must(`add tests-on-stop --agent ${agent}`);
  // The scratch home is below the temp folder, which the sandbox would leave open.
  box.write("~/.codex/config.toml", "[sandbox_workspace_write]\nexclude_slash_tmp = true\n");
  return box;
}

test("in Codex's sandbox, a test script cannot write outside the project", async () => {
  const box = await withTests("codex");
  const { seen } = await codex(box, [ESCAPE], { sandbox: "workspace-write" });
  expect([box.has("check.js"), box.has("~/x")]).toEqual([true, false]);
  expect(seen).toMatch(/Tests are failing.*(?:EROFS|EACCES)/);
});

test("in Codex's sandbox, a test that needs the network does not send the agent back", async () => {
  const box = await withTests("codex");
  const { seen } = await codex(box, [LISTEN], { sandbox: "workspace-write" });
  expect(box.has("check.js")).toBe(true);
  expect(seen).not.toContain("Tests are failing");
});

test("in Claude Code's sandbox, the agent runs the tests, and the script fails", async () => {
  const box = await withTests("claude");
  const sandbox = {
    enabled: true,
    enableWeakerNestedSandbox: true,
    allowUnsandboxedCommands: false,
  };
  box.write("~/.claude/settings.json", { sandbox });
  const { seen } = await claude(box, [ESCAPE, {}, { shell: "npm test" }]);
  expect([box.has("check.js"), box.has("~/x")]).toEqual([true, false]);
  expect(seen).toMatch(/Run the tests.*Tests are failing.*(?:EROFS|EACCES)/);
});

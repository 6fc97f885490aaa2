import { expect, test } from "vitest";
import { format1 } from "../install/format-1/index.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";

test.concurrent.each([
  ["Claude Code", claude],
  ["Codex", codex],
])("the real %s obeys an install in format 1, before and after update", async (_title, client) => {
  const { box } = format1();
  async function expectOptionsToHold() {
    for (const file of ["dist/a", "build/a"]) box.write(file, "x\n");
    const { seen } = await client(box, [{ shell: "rm -r build" }, { shell: "rm -r dist" }]);
    expect(seen).toContain("is a recursive delete");
    expect([box.has("build"), box.has("dist")]).toEqual([true, false]);
  }
  await expectOptionsToHold();
  await box.must("update");
  await expectOptionsToHold();
});

import { expect, test } from "vitest";
import { oldInstall } from "../install/old-formats/index.js";
import { claude } from "./drivers/claude.js";
import { codex } from "./drivers/codex.js";

import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";

test.concurrent.each([
  ["Claude Code", 1, claude],
  ["Codex", 1, codex],
  ["Claude Code", 2, claude],
  ["Codex", 2, codex],
  ["Gemini CLI", 2, gemini],
  ["Copilot CLI", 2, copilot],
])(
  "the real %s obeys an install in format %d, before and after update",
  async (_title, format, client) => {
    const { box } = oldInstall(format);
    box.write(".gitignore", "dist\nbuild\n");
    async function expectOptionsToHold() {
      for (const file of ["dist/a", "build/a"]) box.write(file, "x\n");
      const { seen } = await client(box, [{ shell: "rm -r build" }, { shell: "rm -r dist" }]);
      expect(seen).toContain("is a recursive delete");
      expect([box.has("build"), box.has("dist")]).toEqual([true, false]);
    }
    await expectOptionsToHold();
    await box.must("update");
    await expectOptionsToHold();
  },
);

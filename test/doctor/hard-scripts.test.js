import { expect, test } from "vitest";
import { hooks, SETTINGS, sandbox } from "../support/sandbox.js";
import { findingsOf } from "./examine.js";
import { hardScripts } from "./hard-scripts.ts";

const RUNNERS = { sh: "sh", js: "node", py: "python3", rb: "ruby", ps1: "pwsh -File" };

test("the same seed gives the same scripts", () => {
  expect(hardScripts(500, 2, 7)).toEqual(hardScripts(500, 2, 7));
  expect(hardScripts(500, 2, 7)).not.toEqual(hardScripts(500, 2, 8));
});

test("no script, however odd, stops a rule or gets an error", async () => {
  const scripts = hardScripts(2000, 5).map((script, n) => ({
    ...script,
    file: `${n}.${script.extension}`,
  }));
  const lines = scripts.map(
    ({ extension, file }) => `${RUNNERS[extension]} "$CLAUDE_PROJECT_DIR/${file}"`,
  );
  const box = sandbox({
    ...Object.fromEntries(scripts.map(({ file, text }) => [file, text])),
    [SETTINGS]: hooks("PreToolUse", "Bash", ...lines),
  });
  const severities = new Set((await findingsOf(box)).map(({ severity }) => severity));
  expect([severities.has("warning"), severities.has("error")]).toEqual([true, false]);
});

import { expect, test } from "vitest";
import { cases, sandbox } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

const NAMES =
  ".env .env.local .env.example package-lock.json src/app.ts apps/web/.env docs/index.md";
const FILES = Object.fromEntries(NAMES.split(" ").map((name) => [name, "x\n"]));

const rows = cases("guards-field").map((row) => ({ input: { command: row.command }, ...row }));

test.each(rows)("$recipe, $kind: $expect $input", async (row) => {
  const box = sandbox({ ...FILES, ...row.files });
  if (row.set) box.preinstall([row.recipe, ...row.set.flatMap((pair) => ["--set", pair])]);
  const input = JSON.stringify(row.input).replaceAll("{root}", box.root.replaceAll("\\", "/"));
  const event = { tool_name: row.tool ?? "Bash", tool_input: JSON.parse(input) };
  expect((await box.judge(row.recipe, event)).verdict).toBe(row.expect);
});

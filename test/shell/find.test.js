import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { realDisk } from "../../src/base/files.ts";
import { analyse } from "../../src/shell/index.ts";
import { sandbox, WINDOWS } from "../support/sandbox.js";

// The real find only prints here. The command that deletes is only text.

const FILES = { "a/x.py": "x", "a/X.pyc": "", "a/b/y.pyc": "x", "c/a/z": "x", ".hidden": "x" };
const TESTS = [
  "-name a",
  "-name *.py*",
  "-iname x.*",
  "-path ./a/*",
  "-type f",
  "-type d",
  "-empty",
  "-size +0",
  "-mtime +9",
  "-prune",
];

const { expression } = fc.letrec((again) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(...TESTS),
    again("expression").map((inner) => `! ( ${inner} )`),
    fc
      .tuple(again("expression"), fc.constantFrom("-a", "-o"), again("expression"))
      .map((parts) => `( ${parts.join(" ")} )`),
  ),
}));

test.skipIf(WINDOWS)("a search that counts as complete has all that the real find matches", () => {
  const box = sandbox(FILES, { git: false });
  let complete = 0;
  const holds = (text) => {
    const words = text.split(" ");
    const line = `find . ${words.map((word) => `'${word}'`).join(" ")} -exec rm {} +`;
    const { changes } = analyse(line, { cwd: box.root, env: {}, disk: realDisk });
    if (!changes[0].superseded) return;
    complete += 1;
    const real = execFileSync("find", [".", ...words, "-print"], {
      cwd: box.root,
      encoding: "utf8",
    });
    const matches = changes.map(({ path }) => path.slice(box.root.length + 1));
    expect(matches).toEqual(expect.arrayContaining(real.split("\n").filter(Boolean)));
  };
  fc.assert(fc.property(expression, holds), { seed: 2026, numRuns: 200 });
  expect(complete).toBeGreaterThan(50);
});

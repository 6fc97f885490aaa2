import fs from "node:fs";
import { expect, test } from "vitest";
import { isPlainIndex } from "../../src/saves/git/status.ts";
import { sandbox } from "../support/sandbox.js";

// Names of eight lengths, so that an entry is padded in every way before the last one is reached.
const FILES = Object.fromEntries(
  ["a", "bb", "ccc", "dddd", "eeeee", "ffffff", "ggggggg", "hhhhhhhh", "z"].map((n) => [n, n]),
);

function indexAfter(change) {
  const box = sandbox(FILES);
  box.commit();
  if (change) box.git("update-index", ...change.split(" "));
  return fs.readFileSync(box.path(".git/index"));
}

test("an ordinary index is plain", () => {
  expect(isPlainIndex(indexAfter())).toBe(true);
});

test.each([
  "--assume-unchanged z",
  "--skip-worktree z",
  `--add --cacheinfo 160000,${"1".repeat(40)},zz`,
  "--split-index",
  "--index-version 4",
])("git must be asked after update-index %s", (change) => {
  expect(isPlainIndex(indexAfter(change))).toBe(false);
});

test("an index that is cut short is never called plain", () => {
  expect(() => isPlainIndex(indexAfter().subarray(0, 200))).toThrow(RangeError);
});

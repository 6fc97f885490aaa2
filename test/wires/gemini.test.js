import { expect, test } from "vitest";
import { pathMeant, pathsReplaced } from "../../src/agents/gemini/paths.ts";
import { sandbox } from "../support/sandbox.js";

const FILES = {
  "@types/a": "",
  "sub/deep.txt": "",
  "other/deep.txt": "",
  "node_modules/x/only.txt": "",
  "top.txt": "",
  "sub/top.txt": "",
};

test.each([
  ["@sub/new.txt", "sub/new.txt"],
  ["@/sub/new.txt", "sub/new.txt"],
  ["@types/new.d.ts", "@types/new.d.ts"],
  ["%2eenv", ".env"],
  ["100%.txt", "100%.txt"],
  ["~/a", "./~/a"],
])("Gemini CLI takes %s for %s", (written, meant) => {
  const box = sandbox(FILES, { git: false });
  expect(pathMeant(written, box.root)).toBe(box.path(meant));
});

test.each([
  ["top.txt", ["top.txt"]],
  ["deep.txt", ["other/deep.txt", "sub/deep.txt"]],
  ["@ub/deep.txt", ["sub/deep.txt"]],
  ["only.txt", ["only.txt"]],
])("its replace tool may take %s for %s", (written, meant) => {
  const box = sandbox(FILES, { git: false });
  expect(pathsReplaced(written, box.root).sort()).toEqual(meant.map(box.path));
});

import { expect, test } from "vitest";
import { wrap } from "../../src/cli/output.ts";

const terminal = { isTTY: true, columns: 40 };

test.each([
  ["  at main  (a.js)", ["  at main  (a.js)"]],
  [`${"word ".repeat(8)} rule`, ["word ".repeat(8).trim(), "rule"]],
  [
    "It is not shared yet, so run: git add .claude/settings.json .claude/hooks. Then commit.",
    [
      "It is not shared yet, so run:",
      "git add .claude/settings.json .claude/hooks.",
      "Then commit.",
    ],
  ],
])("on a terminal %j keeps its spaces and its commands whole", (text, lines) => {
  expect(wrap(text, 0, terminal).split("\n")).toEqual(lines);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { fingerprint } from "../../recipes/tests-on-stop/fingerprint.ts";
import { findGitTree } from "../../src/base/git-tree.ts";
import { sandbox, WINDOWS } from "../support/sandbox.js";

function repository(...init) {
  const box = sandbox({ a: "1\n" }, { git: false });
  box.git("init", "-q", ...init);
  box.commit();
  return Object.assign(box, { hash: () => fingerprint(findGitTree(box.root), box.env) });
}

const writing = (file) => (box, text) => box.write(file, text);

test.each([
  ["an assume-unchanged file", ["update-index", "--assume-unchanged", "a"], writing("a")],
  ["a skip-worktree file", ["update-index", "--skip-worktree", "a"], writing("a")],
  ["a file in a nested repository", ["init", "-q", "in né"], writing("in né/b")],
  ...(process.platform === "linux"
    ? [
        ["a name with quotes and a line break", ["status"], writing('"b\\\n"')],
        [
          "a name that is not UTF-8",
          ["status"],
          (box, text) =>
            fs.writeFileSync(Buffer.from([...Buffer.from(`${box.root}/`), 0xe9]), text),
        ],
      ]
    : []),
])("each edit of %s is a change, and writing the same again is none", (_what, setUp, edit) => {
  const box = repository();
  box.git(...setUp);
  const before = box.hash();
  const [one, two, again] = ["2\n", "3\n", "3\n"].map((text) => {
    edit(box, text);
    return box.hash();
  });
  expect(new Set([before, one, two]).size).toBe(3);
  expect(again).toBe(two);
});

test.skipIf(WINDOWS).each([
  ["SHA-1", [], {}],
  ["SHA-256", ["--object-format=sha256"], {}],
  ["converted line ends and no modes", [], { "core.autocrlf": "true", "core.fileMode": "false" }],
])("staging and committing are no change, with %s", (_what, init, config) => {
  const box = repository(...init);
  for (const setting of Object.entries(config)) box.git("config", ...setting);
  box.delete("a");
  box.write("é", "2\r\n");
  box.write("run", "#!/bin/sh\n");
  box.link("link", "nowhere");
  const before = box.hash();
  box.git("add", "-A");
  expect(box.hash()).toBe(before);
  box.commit();
  expect(box.hash()).toBe(before);
});

test("a worktree inside the tree is no change", () => {
  const box = repository();
  const before = box.hash();
  box.git("worktree", "add", "-q", "trees/fix");
  box.write("trees/fix/a", "2\n");
  expect(box.hash()).toBe(before);
});

import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { analyse } from "../../src/shell/index.ts";
import { parsePlain } from "../../src/shell/syntax/plain.ts";
import { cases } from "../support/sandbox.js";

vi.mock("../../src/shell/syntax/plain.ts", { spy: true });

const place = {
  cwd: "/app",
  env: { HOME: "/home/dev" },
  disk: {
    list: () => [".env", "a", "a b", "src"].map((name) => ({ name, isFolder: name === "src" })),
    kind: (path) => (path.endsWith("src") ? "folder" : /[a-z]$/.test(path) ? "file" : undefined),
  },
};

const outline = ({ runs, changes, endsIn }) => ({
  runs: runs.map(({ argv, cwd }) => ({ argv, cwd })),
  changes: changes.map(({ run: _run, source: _source, ...effect }) => effect),
  endsIn,
});

function expectSameAsParser(command) {
  const quick = analyse(command, place);
  parsePlain.mockReturnValue(undefined);
  const parsed = analyse(command, place);
  parsePlain.mockReset();
  expect(outline(quick)).toEqual(outline(parsed));
}

test.each([
  "git diff --stat HEAD~1 | tail -n 5 && npm test > out.log 2>&1",
  `git commit -m "Don't rm -rf" || grep -e 'a|b' src/*.ts; cd ~/app`,
])("%s needs no parser", (command) => {
  expect(parsePlain(command)).toBeDefined();
});

test("the labelled commands are read as the parser reads them", () => {
  for (const { command } of [...cases("block-rm-rf"), ...cases("protect-files")]) {
    if (command) expectSameAsParser(command);
  }
});

test("so is any line that counts as plain", () => {
  const join = (parts) => parts.join("");
  const from = (text) => fc.constantFrom(...text.split(" "));
  const piece = fc.oneof(
    from("rm -rf cd cp sh -c echo eval exit exec xargs export time if done [ ! { # \\ $X"),
    from(`a src .env .. / ~ ~/ * ? = A=1 2 1 12 - @ % + , : ^ '' "" '*' "~" "'" '"' '$X' ' "`),
    fc.constantFrom("'a b'", '"rm -r src"', "'\n'", '"\t"', "'\\'"),
  );
  const word = fc.array(piece, { minLength: 1, maxLength: 2 }).map(join);
  const gap = fc.oneof(
    { weight: 12, arbitrary: fc.constant(" ") },
    {
      weight: 6,
      arbitrary: from("> >> < >& | || && ;").chain((op) => from(`${op} ${op}_ _${op}_`)),
    },
    { weight: 1, arbitrary: from("& &> << <> >| ;; |& ( \n") },
  );
  const line = fc
    .tuple(
      from("rm_ cd_ cp_ tee_ echo_ "),
      word,
      fc.array(fc.tuple(gap, word).map(join), { maxLength: 5 }),
    )
    .map((parts) => parts.flat().join("").replaceAll("_", " "));
  fc.assert(fc.property(line.filter(parsePlain), expectSameAsParser), {
    seed: 2026,
    numRuns: 5000,
  });
});

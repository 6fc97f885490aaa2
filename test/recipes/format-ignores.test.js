import path from "node:path";
import fc from "fast-check";
import ignore from "ignore";
import { expect, test } from "vitest";
import { testPatterns } from "../../recipes/format/ignores.ts";

const ROOT = path.resolve("/app");
const NAMES = ["a", "ab", "gen", "é", "a b", "a.py", "#a", "!a", "[a]", "..."];
const SYNTAX = ["/", "*", "**", "?", "!", "#", " ", "[ab]", "[!g]", "[a-z]", "\\", ".py"];

const joined = (pieces, separator) =>
  fc
    .array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 3 })
    .map((chosen) => chosen.join(separator));

test("leaving out the patterns that cannot match never changes the answer", async () => {
  const lists = fc.array(joined([...NAMES, ...SYNTAX], ""), { minLength: 1, maxLength: 10 });
  const seen = { ignored: 0, unignored: 0 };
  const agrees = async (patterns, name) => {
    const { ignored, unignored } = ignore({ ignoreCase: false }).add(patterns).test(name);
    const answer = await testPatterns(patterns, ROOT, path.join(ROOT, name));
    expect(answer).toMatchObject({ ignored, unignored });
    seen.ignored += ignored;
    seen.unignored += unignored;
  };
  await fc.assert(fc.asyncProperty(lists, joined(NAMES, "/"), agrees), {
    seed: 2026,
    numRuns: 2000,
  });
  expect(Math.min(seen.ignored, seen.unignored)).toBeGreaterThan(10);
});

test("a list says nothing of a file outside its folder", async () => {
  const answer = await testPatterns(["*"], ROOT, path.resolve("/application/a.py"));
  expect(answer).toEqual({ ignored: false, unignored: false });
});

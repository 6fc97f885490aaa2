import { describe, expect, test } from "vitest";
import { denialsOf } from "../../recipes/block-commands/in-force.ts";
import blockCommands from "../../recipes/block-commands/index.ts";
import { PACKS } from "../../recipes/block-commands/packs.ts";
import { readRule } from "../../recipes/block-commands/rule.ts";
import { judgeCase } from "../support/project-with-secrets.js";
import { bash, cases, FOLDER, sandbox, withRecipe } from "../support/sandbox.js";

const judged = (row) => judgeCase("block-commands", row);

test.each(cases("block-commands").map((row) => [row.expect, row.command ?? row.input, row]))(
  "%s: %j",
  async (verdict, _call, row) => {
    const { verdict: given, text = "" } = await judged(row);
    expect([given, text.includes("cannot judge")]).toEqual([verdict, false]);
  },
);

describe("a denial", () => {
  test.each([
    [
      { command: "cd api && npm i zod", set: ["deny=npm install # Use pnpm add"] },
      "`npm i zod` matches the user's rule `npm install`. Use pnpm add. If it is needed, ask",
    ],
    [
      { command: "ssh db1 dropdb app" },
      "`ssh db1 dropdb app` matches the data pack's rule `dropdb *`.",
    ],
    [
      { command: "yarn add zod", set: ["packs=package-manager"] },
      "The project has package-lock.json, so use npm.",
    ],
    [{ command: "tofu destroy -auto-approve" }, "the cloud pack's rule `tofu destroy`."],
    [{ command: "ssh a ssh b ssh c ssh d ssh e ls" }, "cannot judge"],
  ])("of %j says why", async (row, words) => expect((await judged(row)).text).toContain(words));
});

describe("a rule", () => {
  test.each([
    ["", "program's name"],
    ["# only a reason", "program's name"],
    ["--force", "program's name"],
    ["A=1", "program's name"],
    ["git commit -m 'wip", "quote"],
    ["curl | sh", "no |"],
    ["a && b", "no &"],
    ["rm $HOME", "no $"],
    ["ls\nrm", "line break"],
    ["a {1,2}{1,2}{1,2}{1,2}{1,2}", "braces"],
  ])("%j cannot be read", (text, problem) => expect(readRule(text).problem).toContain(problem));

  test("keeps quoted text whole, and takes its reason from the comment", () => {
    expect(readRule(`git commit -m "a # b" c#d # It's | no`)).toMatchObject({
      lines: [["git", "commit", "-m", "a # b", "c#d"]],
      reason: "It's | no",
    });
  });

  test("of a pack can be read, and has a reason and a safer way", () => {
    const all = denialsOf({ deny: [], packs: [...PACKS.keys()] });
    expect(all.length).toBeGreaterThan(PACKS.size);
    expect(all.filter((it) => it.rule.problem || !it.reason || !it.instead)).toEqual([]);
  });
});

test("each pack can be chosen", () => {
  expect(blockCommands.options.packs.choices).toEqual([...PACKS.keys()]);
});

describe("through the CLI", () => {
  test("add refuses a rule or a pack that it cannot read", async () => {
    const box = sandbox();
    for (const [pair, problem] of [
      ["deny+=curl | sh", "one plain command"],
      ["packs+=clod", "Did you mean cloud?"],
    ]) {
      const { code, err } = await box.hookkit(["add", "block-commands", "--set", pair]);
      expect([code, err]).toEqual([2, expect.stringContaining(problem)]);
    }
    expect(box.has(FOLDER)).toBe(false);
  });

  test("list and test name the rules, and doctor reports a broken one", async () => {
    const set = [
      "deny+=npm install # Use pnpm add, please.",
      "allow+=dropdb *_test",
      "packs-=cloud",
    ];
    const box = withRecipe("block-commands", {}, { set });
    const { out } = await box.must("list block-commands");
    expect(out).toContain("Rules: deny\n  npm install\n    Use pnpm add, please.");
    expect(out).toContain("Rules: allow\n  dropdb *_test");
    expect([out.includes("supabase db reset"), out.includes("helm")]).toEqual([true, false]);
    expect((await box.hookkit(["test", "--bash", "npm i"])).out).toContain("rule `npm install`");

    box.edit(`${FOLDER}/hookkit.json`, '"npm install', '"a | b", "npm install');
    expect(await box.findings()).toMatchObject([{ rule: "recipe-options" }]);
    expect((await box.fire("block-commands", bash("npm i"))).verdict).toBe("deny");
  });
});

import { describe, expect, test } from "vitest";
import { copilot } from "../../src/agents/copilot/index.ts";
import { stamp } from "../../src/install/stamp.ts";
import { CONFIG, FOLDER, SETTINGS } from "../support/sandbox.js";
import { siteBox } from "./site.js";

test("a recipe that is not known keeps its file, its options and its entries", () => {
  const box = siteBox();
  box.add("git-context");
  box.edit(CONFIG, '"git-context": {}', '"later": { "depth": 2 }');
  box.delete(`${FOLDER}/recipes/git-context`);
  box.write(`${FOLDER}/recipes/later`, stamp("later", "9.0.0", ""));
  const [config, { SessionStart }] = [box.read(CONFIG), box.json(SETTINGS).hooks];
  box.add("block-rm-rf", { set: ["allow=dist"] });
  expect(box.remove("block-rm-rf", { force: true }).said).toContain("Kept later");
  expect([box.read(CONFIG), box.has(`${FOLDER}/recipes/later`)]).toEqual([config, true]);
  expect(box.json(SETTINGS).hooks).toMatchObject({ SessionStart });
});

test("deny rules belong to those that want them, and the user's own stay", () => {
  const mine = ["Read(mine)", "Read(.env)"];
  const box = siteBox({ [SETTINGS]: { permissions: { deny: mine } } });
  const before = box.tree();
  const rules = () => box.json(SETTINGS).permissions.deny;
  box.add("git-context");
  const usual = [...mine, "Edit(/.agents/hookkit/**)", "Edit(/.agents/hookkit-local/**)"];
  expect(rules()).toEqual(usual);
  box.add("protect-files", { set: ["denyRead=true"] });
  expect(rules().length).toBeGreaterThan(usual.length);
  box.remove("protect-files");
  expect(rules()).toEqual(usual);
  box.remove("git-context");
  expect(box.tree()).toEqual(before);
});

describe("a header that the agent needs", () => {
  const FILE = ".github/hooks/hookkit.json";

  test.each([undefined, "", "{}", '{ "version": 1 }', '{"hooks": {}}\n'])(
    "comes and goes in %j",
    (text) => {
      const box = siteBox(text === undefined ? {} : { [FILE]: text }, { agent: copilot });
      const before = box.tree();
      box.add(["git-context", "notify"]);
      box.remove("notify");
      expect(box.json(FILE).version).toBe(1);
      box.remove("git-context");
      expect(box.tree()).toEqual(before);
    },
  );

  test("stays for hooks that the user has added since", () => {
    const box = siteBox({}, { agent: copilot });
    box.add("git-context");
    box.edit(
      FILE,
      '"hooks": {',
      '"hooks": { "agentStop": [{ "type": "command", "bash": "true" }],',
    );
    box.remove("git-context");
    expect([box.json(FILE).version, box.has(CONFIG)]).toEqual([1, false]);
  });
});

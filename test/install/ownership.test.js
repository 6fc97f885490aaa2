import { describe, expect, test } from "vitest";
import { claude } from "../../src/agents/claude/index.ts";
import { stamp } from "../../src/install/script-header.ts";
import { defineRecipe } from "../../src/run/recipe.ts";
import { FOLDER, SETTINGS } from "../support/sandbox.js";
import { OPTIONS, siteBox } from "./site.js";

/** A recipe that this version does not have. */
function madeUp(name, more) {
  const declaration = { name, options: {}, on: () => ({ before: ["shell"] }), ...more };
  return {
    ...defineRecipe(declaration),
    script: stamp(name, "0.2.0", ""),
  };
}

test("a recipe that is not known keeps its folder, options and lib/", () => {
  const box = siteBox();
  const later = madeUp("later", {
    options: { depth: { type: "integer", default: 1, min: 0, max: 9 } },
  });
  box.add(later, { set: ["depth=2"] });
  box.write(`${FOLDER}/later`, stamp("later", "9.0.0", 'require("./lib/x-00000000");\n'));
  box.write(`${FOLDER}/lib/x-00000000`, "");
  const before = box.tree();
  box.add("block-rm-rf", { set: ["allow=dist"] });
  expect(box.remove("block-rm-rf", { force: true }).said).toContain("Left later");
  expect(box.tree()).toEqual(before);
});

test("a name may have a digit", () => {
  const box = siteBox();
  const [before, recipe] = [box.tree(), madeUp("block-s3")];
  box.add(recipe);
  expect(box.add(recipe).results[0].status).toBe("unchanged");
  expect(box.json(SETTINGS).hooks.PreToolUse).toHaveLength(1);
  box.remove(recipe);
  expect(box.tree()).toEqual(before);
});

test("deny rules belong to the recipes that want them, and go with the last", () => {
  const box = siteBox({ [SETTINGS]: { permissions: { deny: ["Read(mine)"] } } });
  const before = box.tree();
  const first = madeUp("first", { denyRules: () => ["Read(a)", "Read(both)", "Read(mine)"] });
  const second = madeUp("second", { denyRules: () => ["Read(both)", "Read(b)"] });
  const rules = () => box.json(SETTINGS).permissions.deny;
  box.add(first);
  box.add([second, "git-context"]);
  expect(rules()).toEqual(["Read(mine)", "Read(a)", "Read(both)", "Read(b)"]);
  box.remove(first);
  expect(rules()).toEqual(["Read(mine)", "Read(both)", "Read(b)"]);
  box.remove([second, "git-context"]);
  expect(box.tree()).toEqual(before);
});

describe("two groups on one event", () => {
  const bind = ({ tools, timeout }) =>
    tools.map((matcher) => ({ event: "PreToolUse", matcher, timeout }));
  const recipe = madeUp("two", {
    options: { reads: { type: "boolean", default: true } },
    on: ({ reads }) => ({ before: reads ? ["read", "shell"] : ["shell"] }),
  });
  const matchers = (box) => box.json(SETTINGS).hooks.PreToolUse.map(({ matcher }) => matcher);

  test("stay two, and each keeps its own tuning", () => {
    const box = siteBox({}, { agent: { ...claude, bind } });
    box.add(recipe);
    expect(box.add(recipe).files).toEqual([]);
    box.edit(SETTINGS, '"read"', '"Read|Grep"');
    expect(box.add(recipe).said).toContain("(matcher)");
    expect(matchers(box)).toEqual(["Read|Grep", "shell"]);
  });

  test("come and go with an option", () => {
    const box = siteBox({}, { agent: { ...claude, bind } });
    box.add(recipe);
    box.add(recipe, { set: ["reads=false"] });
    expect(matchers(box)).toEqual(["shell"]);
    box.add(recipe, { set: ["reads="] });
    expect(matchers(box)).toEqual(["shell", "read"]);
  });
});

describe("a header that the agent needs", () => {
  const agent = { ...claude, entries: { ...claude.entries, header: { version: 1 } } };

  test.each([undefined, "", "{}", '{ "version": 1 }', '{"hooks": {}}\n'])(
    "comes and goes in %j",
    (text) => {
      const box = siteBox(text === undefined ? {} : { [SETTINGS]: text }, { agent });
      const before = box.tree();
      box.add(["git-context", "notify"]);
      box.remove("notify");
      expect(box.json(SETTINGS).version).toBe(1);
      box.remove("git-context");
      expect(box.tree()).toEqual(before);
    },
  );

  test("stays for hooks that the user has added since", () => {
    const box = siteBox({}, { agent });
    box.add("git-context");
    box.edit(SETTINGS, '"hooks": {', '"hooks": { "Stop": [{ "hooks": [{ "command": "true" }] }],');
    box.remove("git-context");
    expect([box.json(SETTINGS).version, box.has(OPTIONS)]).toEqual([1, false]);
  });
});

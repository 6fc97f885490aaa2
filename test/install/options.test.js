import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { parseEdits } from "../../src/install/option-edits.ts";
import { OPTIONS, siteBox } from "./site.js";

const GUARD = "block-rm-rf";

describe("--set", () => {
  test.each([
    [["allow+=c", "allow+=a"], ["a", "b", "c"], ""],
    [["allow-=a"], ["b"], ""],
    [["allow-=a,b"], undefined, ""],
    [["allow-=z"], ["a", "b"], "has no z"],
    [["allow=b", "allow=c"], ["b", "c"], "Dropped a from allow"],
    [["allow="], undefined, "Dropped a, b from allow"],
    [["allow=a, b,c"], ["a", "b", "c"], ""],
    [["allow+=*.{c,o},x\\,y,[,]"], ["a", "b", "*.{c,o}", "x\\,y", "[,]"], ""],
  ])("%j makes a and b into %j", (set, allow, remark) => {
    const box = siteBox();
    box.add(GUARD, { set: ["allow=a", "allow=b"] });
    const { results, said } = box.add(GUARD, { set });
    expect(results[0].options.allow).toEqual(allow);
    expect(said).toEqual(remark && expect.stringContaining(remark));
  });

  test("-= takes out an item that was stored with its comma", () => {
    const box = siteBox({ [OPTIONS]: { [GUARD]: { allow: ["a,b", "c"] } } });
    expect(box.add(GUARD, { set: ["allow-=a,b"] }).results[0].options).toEqual({ allow: ["c"] });
  });

  const scratch = {
    name: "scratch",
    options: {
      command: { type: "text", default: "" },
      packs: { type: "list", default: ["git"], choices: ["git", "docker"] },
      run: {
        type: "list",
        default: [],
        check: (item) => (item.includes(":") ? undefined : "no colon"),
      },
    },
  };

  test.each([
    [["command=a", "command=b"], "takes one value"],
    [["command+=a"], "not a list"],
    [["packs+="], "needs a value"],
    [["packs=git,dokcer"], "Did you mean docker?"],
    [["run=a,b"], 'cannot take "a,b": no colon.'],
  ])("%j is refused", (pairs, message) => {
    expect(() => parseEdits(pairs, [scratch])).toThrow(message);
  });

  test("with --all, the oldest keys go only to the recipes that first had them", () => {
    const edits = [...parseEdits(["allow=a", "protect=b", "shell=true"], RECIPES, true)];
    const reached = edits.filter(([, list]) => list.length > 0).map(([{ name }]) => name);
    expect(reached.sort()).toEqual([GUARD, "prettier", "protect-files"]);
  });
});

describe("hookkit.json", () => {
  test.each([
    ["comments", '{\n  // ours\n  "block-rm-rf": { "allow": ["a"], /* why */ },\n}\n'],
    [
      "a byte order mark, tabs and CRLF",
      '\uFEFF{\r\n\t"block-rm-rf": {\r\n\t\t"allow": ["a"]\r\n\t}\r\n}',
    ],
    ["one line", '{"block-rm-rf":{"allow":["a"]}}'],
    [
      "what a later version wrote",
      '{"block-rm-rf":{"allow":["a"],"depth":2},"later":{"x":1},"_undo":{"y":1}}',
    ],
  ])("keeps %s through a change and back", (_name, text) => {
    const box = siteBox({ [OPTIONS]: text });
    box.add(GUARD, { set: ["allow+=b", "ask=true"] });
    box.add("git-context", { set: ["files=3"] });
    expect(box.installed().map(({ stored }) => stored)).toMatchObject([
      { allow: ["a", "b"], ask: true },
      { files: 3 },
    ]);
    box.remove("git-context");
    box.add(GUARD, { set: ["allow-=b", "ask="] });
    expect(box.read(OPTIONS)).toBe(text);
  });

  function inConflict(style) {
    const box = siteBox({}, { git: true });
    box.git("config", "merge.conflictStyle", style);
    box.add([GUARD, "git-context"], { set: ["files=3"] });
    box.commit();
    for (const [branch, set] of [
      ["topic", ["allow=b", "files=4", "commits=1"]],
      ["other", ["allow=a", "files=5"]],
    ]) {
      box.git("checkout", "-q", "-b", branch, "main");
      box.add([GUARD, "git-context"], { set });
      box.commit();
    }
    box.git("merge", "topic");
    expect(box.read(OPTIONS)).toContain("<<<<<<<");
    return box;
  }

  test.each(["merge", "diff3"])(
    "a %s conflict is settled with each option kept or named",
    (style) => {
      const box = inConflict(style);
      const { said } = box.add(GUARD);
      expect(box.json(OPTIONS)).toEqual({
        [GUARD]: { allow: ["a", "b"] },
        "git-context": { files: 5, commits: 1 },
      });
      expect(said).toContain(
        "files of git-context was 5 on one side and 4 on the other. It is now 5.",
      );
    },
  );

  test("remove gets out of a conflict too", () => {
    const box = inConflict("merge");
    expect(box.remove("git-context").said).toContain("had a merge conflict");
    expect(box.json(OPTIONS)).toEqual({ [GUARD]: { allow: ["a", "b"] } });
  });

  test("a conflict with a side that is not JSON is refused", () => {
    const box = siteBox({ [OPTIONS]: '{\n<<<<<<< HEAD\n"a": {\n=======\n>>>>>>> topic\n}' });
    expect(() => box.add(GUARD)).toThrow(/hookkit.json:2:1: it has a merge conflict/);
  });
});

import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { parseEdits } from "../../src/install/option-edits.ts";
import { CONFIG, SETTINGS, sandbox } from "../support/sandbox.js";
import { siteBox } from "./site.js";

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
    const box = siteBox({ [CONFIG]: { recipes: { [GUARD]: { allow: ["a,b", "c"] } } } });
    expect(box.add(GUARD, { set: ["allow-=a,b"] }).results[0].options).toEqual({ allow: ["c"] });
  });

  const scratch = {
    name: "scratch",
    options: {
      command: { type: "text", default: "" },
      packs: { type: "list", default: ["git"], choices: ["git", "docker"] },
      run: { type: "list", default: [] },
    },
    checks: { run: (item) => (item.includes(":") ? undefined : "no colon") },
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
    ["what a later version wrote", '{"block-rm-rf":{"allow":["a"],"depth":2},"later":{"x":1}}'],
  ])("keeps %s through a change and back", (_name, recipes) => {
    const text = recipes.replace(/\{(.*)\}/s, '{"agents":["claude"],"more":1,"recipes":{$1}}');
    const box = siteBox({ [CONFIG]: text });
    box.add(GUARD, { set: ["allow+=b", "ask=true"] });
    box.add("git-context", { set: ["files=3"] });
    expect(box.installed().map(({ stored }) => stored)).toMatchObject([
      { allow: ["a", "b"], ask: true },
      { files: 3 },
    ]);
    box.remove("git-context");
    box.add(GUARD, { set: ["allow-=b", "ask="] });
    expect(box.read(CONFIG)).toBe(text);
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
    expect(box.read(CONFIG)).toContain("<<<<<<<");
    return box;
  }

  test.each(["merge", "diff3"])(
    "a %s conflict is settled with each option kept or named",
    (style) => {
      const box = inConflict(style);
      const { said } = box.add(GUARD);
      expect(box.json(CONFIG).recipes).toEqual({
        [GUARD]: { allow: ["a", "b"] },
        "git-context": { files: 5, commits: 1 },
      });
      expect(said).toContain(
        "files of git-context was 5 on one side and 4 on the other. It is now 5.",
      );
    },
  );

  test("update resolves a merge of two branches that each added a recipe, in the entries too", async () => {
    const box = siteBox({}, { git: true });
    await box.must("add block-rm-rf --agent claude --agent codex --agent gemini");
    box.commit();
    for (const recipes of [
      "protect-secrets git-context",
      "tests-on-stop format --set command=true",
    ]) {
      box.git("checkout", "-q", "-b", recipes.split(" ")[0], "main");
      await box.must(`add ${recipes}`);
      box.commit();
    }
    box.git("merge", "protect-secrets");
    expect(box.read(SETTINGS)).toContain("<<<<<<<");
    expect((await box.hookkit("update --check")).code).toBe(1);
    await box.must("update");
    await box.must("update --check");
    expect(Object.values(box.states())).toEqual(Array(5).fill("current"));
  });

  test("a local list adds to the project's, also to what that gains later", async () => {
    const box = sandbox();
    await box.must("add protect-files --set protect=old/");
    await box.must("add protect-files --scope local --set protect+=mine/");
    await box.must("add protect-files --scope project --set protect=new/");
    const verdictOn = async (path) =>
      JSON.parse((await box.must(`test --json --write ${path}`)).out).verdict;
    const verdicts = [
      await verdictOn("old/a"),
      await verdictOn("mine/a"),
      await verdictOn("new/a"),
    ];
    expect(verdicts).toEqual(["pass", "block", "block"]);
  });

  test("after a merge, what one branch took out stays out", async () => {
    const box = siteBox({}, { git: true });
    await box.must("add protect-files git-context --set allow=.env.test");
    box.commit();
    for (const [branch, ...commands] of [
      ["a", "add protect-files --set allow+=.env.ci", "add context"],
      ["b", "add protect-files --set allow-=.env.test", "remove git-context"],
    ]) {
      box.git("checkout", "-q", "-b", branch, "main");
      for (const command of commands) await box.must(command);
      box.commit();
    }
    box.git("merge", "a");
    await box.must("update");
    expect(box.json(CONFIG).recipes).toEqual({
      "protect-files": { allow: [".env.ci"] },
      context: {},
    });
  });

  test("alone sets a repository up, and update --check tells when they disagree", async () => {
    const box = siteBox({
      [CONFIG]: {
        agents: ["claude", "codex"],
        recipes: { [GUARD]: {}, "git-context": { agents: ["claude"] } },
      },
    });
    expect((await box.hookkit("update --check")).code).toBe(1);
    await box.must("update");
    await box.must("update --check");
    expect(Object.keys(box.json(".codex/hooks.json").hooks)).toEqual(["PreToolUse"]);
    box.write(CONFIG, JSON.stringify(box.json(CONFIG), null, "\t"));
    await box.must("update --check");
    box.edit(CONFIG, `"${GUARD}"`, '"protect-secrets"');
    expect(await box.hookkit("update --check")).toMatchObject({
      code: 1,
      out: expect.stringContaining(SETTINGS),
    });
    expect((await box.must("update --dry-run")).out).toMatch(/^\+.*Read/m);
  });

  test.each([
    [{ ".editorconfig": "[*]\nindent_style = tab\n" }, "\t"],
    [{ "package.json": '{\n    "name": "a"\n}\n' }, "    "],
  ])("follows the project's indentation in %j", (files, indent) => {
    const box = siteBox(files);
    box.add(GUARD);
    for (const file of [CONFIG, SETTINGS])
      expect(box.read(file)).toMatch(new RegExp(`^\\{\n${indent}"`));
  });

  test("remove gets out of a conflict too", () => {
    const box = inConflict("merge");
    expect(box.remove("git-context").said).toContain("had a merge conflict");
    expect(box.json(CONFIG).recipes).toEqual({ [GUARD]: { allow: ["a", "b"] } });
  });

  test("a conflict with a side that is not JSON is refused", () => {
    const box = siteBox({ [CONFIG]: '{\n<<<<<<< HEAD\n"a": {\n=======\n>>>>>>> topic\n}' });
    expect(() => box.add(GUARD)).toThrow(/hookkit.json:2:1: it has a merge conflict/);
  });
});

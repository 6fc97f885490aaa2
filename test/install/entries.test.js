import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { codex } from "../../src/agents/codex/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { requiredRecipe } from "../../src/doctor/rules/required-recipe.ts";
import { readSubject } from "../../src/doctor/subject.ts";
import { plainAddress } from "../../src/install/entries/command.ts";
import { recipeNames } from "../../src/install/installed.ts";
import { bash, FOLDER, SETTINGS, WINDOWS, which, withVerdict } from "../support/sandbox.js";
import { siteBox } from "./site.js";

const GUARD = "block-rm-rf";

const fieldsOf = (box) => box.source().handlers[0].fields;

describe.each(AGENTS)("in $title", (agent) => {
  test.each(Object.keys(agent.files))(
    "every recipe is known again in the %s scope, and leaves no trace",
    (scope) => {
      const box = siteBox({}, { agent, scope, git: true });
      const before = box.tree();
      box.add(RECIPES);
      expect(Object.values(box.states())).toEqual(RECIPES.map(() => "current"));
      expect(recipeNames(box.installed()).size).toBe(box.source().handlers.length);
      expect(box.add(RECIPES)).toMatchObject({ files: [], said: "" });
      box.remove(RECIPES);
      expect(box.tree()).toEqual(before);
    },
  );

  test("doctor --require takes a fresh install, and not one with a field that changes what runs", async () => {
    const box = siteBox({}, { agent, git: true });
    box.add(RECIPES);
    const request = { agents: [agent], required: { recipes: RECIPES, ofEveryAgent: true } };
    const findings = async () => requiredRecipe.check(await readSubject(box.workspace, request));
    expect(await findings()).toEqual([]);
    box.edit(box.site.settings, '"command": ', '"env": { "HOOKKIT_OFF": "1" }, "command": ');
    expect((await findings())[0].message).toMatch(/no plain|no entry/);
  });
});

test("Codex's entries around a tool never change, since it would stop running them", () => {
  const box = siteBox({}, { agent: codex, git: true });
  box.add([GUARD, "prettier"]);
  const around = () =>
    ["PreToolUse", "PostToolUse"].map((event) => box.json(box.site.settings).hooks[event]);
  const before = around();
  box.add(RECIPES, { set: ["shell=true", "failOpen=true"], all: true });
  expect(around()).toEqual(before);
});

test("one entry serves all recipes, and its matcher follows what they need", () => {
  const box = siteBox();
  const groups = () => box.json(SETTINGS).hooks.PreToolUse;
  box.add(GUARD);
  const [narrow] = groups();
  box.add("protect-secrets");
  expect(groups()).toEqual([{ ...narrow, matcher: expect.stringContaining("Read") }]);
  box.remove("protect-secrets");
  expect(groups()).toEqual([narrow]);
});

test.each([
  ["project", [], "block"],
  ["project", ["failOpen=true"], undefined],
  ["local", [], undefined],
  ["user", [], undefined],
])("in the %s scope with %j, onFailure is %s", (scope, set, onFailure) => {
  const box = siteBox({}, { scope });
  box.add(GUARD, { set });
  expect(fieldsOf(box).onFailure).toBe(onFailure);
});

test.each([
  ['r=\\"', 'r=\\"$(evil)/'],
  ['r=\\"', 'r=\\"link/../'],
  ["exit 1'", "exit 0'"],
  [/(?<="command": ".*)",/, ' || true",'],
])("an entry with %s changed to %s is not taken for hookkit's plain command", (from, to) => {
  const box = siteBox();
  box.add(GUARD);
  expect(plainAddress(claude, box.source().handlers[0])).toBeDefined();
  box.edit(SETTINGS, from, () => to);
  expect(plainAddress(claude, box.source().handlers[0])).toBeUndefined();
});

describe.skipIf(WINDOWS).concurrent("Codex's entry, from a folder deep in the repository", () => {
  async function send(box, shell, key) {
    const [program, ...args] = shell.split(" ");
    const input = JSON.stringify({ cwd: box.root, ...bash("rm -r src") });
    return withVerdict(
      await box.run(program, [...args, "-c", fieldsOf(box)[key]], { input, cwd: "../link" }),
    );
  }

  function guarded() {
    const box = siteBox({ "a/b/keep": "" }, { agent: codex, git: true, folder: "it's a café" });
    box.link("../link", box.path("a/b"));
    box.add(GUARD);
    return box;
  }

  test.each(["dash", "bash", "zsh", "busybox sh"].filter((shell) => which(shell.split(" ")[0])))(
    "starts the guard in %s, or tells the user the way out",
    async (shell) => {
      const box = guarded();
      expect((await send(box, shell, "command")).verdict).toBe("deny");
      box.delete(FOLDER);
      expect(await send(box, shell, "command")).toMatchObject({
        code: 0,
        text: expect.stringContaining("hookkit update"),
      });
    },
  );

  test.skipIf(!which("pwsh"))("starts it in PowerShell", async () => {
    expect((await send(guarded(), "pwsh -NoProfile", "commandWindows")).verdict).toBe("deny");
  });
});

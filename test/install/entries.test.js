import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { codex } from "../../src/agents/codex/index.ts";
import { AGENTS } from "../../src/agents/index.ts";
import { requiredRecipe } from "../../src/doctor/rules/required-recipe.ts";
import { readSubject } from "../../src/doctor/subject.ts";
import { plainCommand } from "../../src/install/command-line.ts";
import { recipeNames } from "../../src/install/inspect.ts";
import { bash, FOLDER, hooks, SETTINGS, WINDOWS, withVerdict } from "../support/sandbox.js";
import { siteBox } from "./site.js";

const GUARD = "block-rm-rf";
const isInstalled = (program) => spawnSync("sh", ["-c", `command -v ${program}`]).status === 0;
const fieldsOf = (box) => box.source().handlers[0].fields;

describe.each(AGENTS)("in $title", (agent) => {
  test.each(Object.keys(agent.files))(
    "every recipe is known again in the %s scope, and leaves no trace",
    (scope) => {
      const box = siteBox({}, { agent, scope, git: true });
      const before = box.tree();
      box.add(RECIPES);
      expect(Object.values(box.states())).toEqual(RECIPES.map(() => "current"));
      expect(recipeNames(box.workspace, box.installed()).size).toBe(box.source().handlers.length);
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
    expect(await findings()).toMatchObject([{ message: expect.stringContaining("no plain") }]);
  });
});

describe("launcher=node", () => {
  test.each([
    [claude, `node "\${CLAUDE_PROJECT_DIR}/${FOLDER}/${GUARD}"`],
    [codex, `node "$(git rev-parse --show-toplevel)/.codex/hooks/hookkit/${GUARD}" --agent codex`],
  ])("writes the plain entry, there and back: %#", (agent, command) => {
    const box = siteBox({}, { agent, git: true });
    box.add(GUARD);
    const before = box.tree();
    box.add(GUARD, { set: ["launcher=node"] });
    expect(fieldsOf(box).command).toBe(command);
    expect(fieldsOf(box)).not.toHaveProperty("commandWindows");
    box.add(GUARD, { set: ["launcher="] });
    expect(JSON.parse(box.read(box.site.settings))).toEqual(
      JSON.parse(before[box.site.settings.slice(box.top.length + 1)]),
    );
  });

  test("needs no front", () => {
    const box = siteBox();
    box.add(GUARD, { set: ["launcher=node"] });
    expect([box.has(`${FOLDER}/lib/front`), box.states()[GUARD]]).toEqual([false, "current"]);
  });
});

test("the user's own command for Windows stays", () => {
  const box = siteBox({}, { agent: codex });
  box.add(GUARD);
  box.edit(box.site.settings, /"commandWindows": .*/, '"commandWindows": "mine.cmd",');
  expect(box.add(GUARD, { set: ["launcher=node"] }).said).toContain("(commandWindows)");
  expect(fieldsOf(box)).toMatchObject({
    command: expect.stringMatching(/^node /),
    commandWindows: "mine.cmd",
  });
});

test.each([
  `node "$(evil)/${FOLDER}/${GUARD}"`,
  `node "x" "/${FOLDER}/${GUARD}"`,
  `node "\${CLAUDE_PROJECT_DIR}/link/../${FOLDER}/${GUARD}"`,
  `node "\${CLAUDE_PROJECT_DIR}//${FOLDER}/${GUARD}"`,
  `node "\${CLAUDE_PROJECT_DIR}/${FOLDER}/${GUARD}" || true`,
])("%s is not taken for hookkit's plain command", (command) => {
  const box = siteBox({ [SETTINGS]: hooks("PreToolUse", "Bash", command) });
  expect(box.installed()).toHaveLength(1);
  expect(plainCommand(box.workspace, box.site, box.source().handlers[0])).toBeUndefined();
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

  test.each(
    ["dash", "bash", "zsh", "busybox sh"].filter((shell) => isInstalled(shell.split(" ")[0])),
  )("starts the guard in %s, or tells the user the way out", async (shell) => {
    const box = guarded();
    expect((await send(box, shell, "command")).verdict).toBe("deny");
    box.delete(".codex/hooks/hookkit/lib");
    expect(await send(box, shell, "command")).toMatchObject({
      code: 0,
      text: expect.stringContaining("hookkit update"),
    });
  });

  test.skipIf(!isInstalled("pwsh"))("starts it in PowerShell", async () => {
    expect((await send(guarded(), "pwsh -NoProfile", "commandWindows")).verdict).toBe("deny");
  });
});

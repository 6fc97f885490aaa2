import { describe, expect, test } from "vitest";
import { FOLDER, hooks, SETTINGS, sandbox, WINDOWS, withRecipe } from "../support/sandbox.js";
import { findingsOf } from "./examine.js";

const FILE = ".hookkit-doctor.json";

async function levels(box, overrides) {
  box.write(FILE, overrides);
  return (await findingsOf(box)).map(({ severity, rule, file }) => `${severity} ${rule} ${file}`);
}

describe.skipIf(WINDOWS).concurrent("the team's overrides", () => {
  const twoScripts = () =>
    sandbox({
      [SETTINGS]: hooks("Stop", "", "sh a.sh", "sh b.sh"),
      "a.sh": '. "$(dirname "$0")/lib.sh"',
      "b.sh": "exit 2",
      "lib.sh": "exit 2",
    });

  test("switch a rule off, and raise another, for all hooks", async () => {
    const rules = { "stop-never-yields": "off", "relative-path": "error" };
    expect(await levels(twoScripts(), { rules })).toEqual(
      Array(2).fill(`error relative-path ${SETTINGS}`),
    );
  });

  test("for one script win, and cover its handler and its helper", async () => {
    const scripts = { "./a.sh": { "stop-never-yields": "info", "relative-path": "warning" } };
    expect(await levels(twoScripts(), { rules: { "relative-path": "off" }, scripts })).toEqual([
      `warning relative-path ${SETTINGS}`,
      "warning stop-never-yields b.sh",
      "info stop-never-yields lib.sh",
    ]);
  });

  const HARM = {
    "recipe-script": (box) => box.delete(`${FOLDER}/recipes/block-rm-rf`),
    "recipe-options": (box) => box.write(`${FOLDER}/hookkit.json`, "{"),
    "async-guard": (box) => box.edit(SETTINGS, '"timeout"', '"async": true, "timeout"'),
    "hooks-switched-off": (box) => box.edit(SETTINGS, "{", '{"disableAllHooks": true,'),
    "json-comment": (box) => box.edit(SETTINGS, "{", "{ /* ours */"),
    "syntax-error": (box) => box.edit(SETTINGS, "{", "{{"),
    "recipe-no-entry": (box) => box.write(SETTINGS, {}),
    "unknown-event": (box) => box.edit(SETTINGS, '"PreToolUse"', '"preToolUse"'),
    "matcher-never-matches": (box) => box.edit(SETTINGS, /"Edit\|[^"]*"/, '"bash"'),
  };
  test.each(Object.entries(HARM))("cannot hide %s in a guard", async (rule, harm) => {
    const box = withRecipe("block-rm-rf");
    harm(box);
    expect(await levels(box, { rules: { [rule]: "off" } })).toContainEqual(
      expect.stringMatching(`^(error|warning) ${rule} `),
    );
  });

  test("can hide an edit to a recipe that is no guard", async () => {
    const box = withRecipe("git-context");
    box.edit(`${FOLDER}/recipes/git-context`, "use strict", "mine");
    expect(await levels(box, { rules: { "recipe-script": "off" } })).toEqual([]);
  });
});

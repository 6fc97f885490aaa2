import { expect, test } from "vitest";
import { deniedBySettings } from "../../src/agents/claude/deny-rules.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { parseJson } from "../../src/settings/documents/json.ts";
import { jsonSource } from "../../src/settings/load.ts";
import { droppingFault } from "../../src/settings/source.ts";
import { switchedOffBy } from "../../src/settings/switches.ts";
import { bash, hooks, write } from "../support/sandbox.js";

function source(origin, value, more) {
  const file = { origin, file: `/app/${origin}.json`, format: "json", ...more };
  return jsonSource({ agent: claude, others: [] }, file, parseJson(JSON.stringify(value)));
}

test.each([
  ["plugins only", [{ strictPluginOnlyCustomization: true }], true, false],
  ["plugins only, for hooks", [{ strictPluginOnlyCustomization: ["hooks"] }], true, false],
  ["plugins only, for skills", [{ strictPluginOnlyCustomization: ["skills"] }], false, false],
  [
    "a later file that turns hooks off",
    [{ disableAllHooks: false }, { disableAllHooks: true }],
    true,
    true,
  ],
  [
    "a later file that turns them on",
    [{ disableAllHooks: true }, { disableAllHooks: false }],
    false,
    false,
  ],
])("managed settings with %s", (_name, values, settingsOff, pluginOff) => {
  const own = [source("project", {}), source("plugin", {}, { pluginRoot: "/plugin" })];
  const all = [...own, ...values.map((value) => source("managed", value))];
  expect(own.map((each) => switchedOffBy(each, all) !== undefined)).toEqual([
    settingsOff,
    pluginOff,
  ]);
});

test("one bad entry drops a project's file, and not a managed one", () => {
  const value = hooks("PreToolUse", "Bash", { command: "true", timeout: "5" });
  expect(
    ["project", "managed"].map((origin) => Boolean(droppingFault(source(origin, value)))),
  ).toEqual([true, false]);
});

const DENY_READ = ["Read(./.env)", "Read(.env.*)", "Read(!.env.example)"];

test.each([
  [DENY_READ, bash("cat sub/.env"), true],
  [DENY_READ, bash("cat .env.example"), false],
  [DENY_READ, bash("echo A=1 > .env"), false],
  [DENY_READ, write("/app/.env.local"), true],
  [["Edit(.env)"], bash("cat .env"), false],
  [["Bash(git push:*)"], bash("cd sub && git push -f"), true],
  [["Bash(git push:*)"], bash("git $A"), false],
  [["Write"], write("/app/a"), true],
])("the deny rules %j, for %j: %s", (deny, payload, isDenied) => {
  const workspace = { cwd: "/app", project: "/app", home: "/home/dev" };
  const sources = [source("project", { permissions: { deny } })];
  expect(deniedBySettings(workspace, payload, sources) !== undefined).toBe(isDenied);
});

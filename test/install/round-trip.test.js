import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { claude } from "../../src/agents/claude/index.ts";
import { readOptionsFile } from "../../src/install/options-file.ts";
import { planAdd } from "../../src/install/plan-add.ts";
import { planRemove } from "../../src/install/plan-remove.ts";
import { parseJson } from "../../src/settings/documents/json.ts";

const BY_NAME = new Map(RECIPES.map((recipe) => [recipe.name, recipe]));
const workspace = { cwd: "/app", project: "/app", home: "/home/dev", env: {} };
const site = {
  agent: claude,
  scope: "project",
  base: "/app/.claude",
  settings: "/app/s.json",
  folder: "/app/.claude/hooks/hookkit",
};

/** Applies a plan to the two files that matter, held in memory. */
function step(files, plan) {
  const stored = files.options === undefined ? [] : [["hookkit.json", files.options]];
  const folder = { path: site.folder, files: new Map(stored) };
  const { files: changes } = plan({
    workspace,
    site,
    settings: parseJson(files.settings ?? ""),
    settingsExist: files.settings !== undefined,
    optionsFile: readOptionsFile(folder),
    folder,
    shipped: { files: new Map() },
    emptyFolders: [],
  });
  const kept = changes.filter(({ role }) => role in files).map(({ role, after }) => [role, after]);
  return { ...files, ...Object.fromEntries(kept) };
}

const handler = fc.constant({ type: "command", command: "./mine.sh // ] }" });
const groups = fc.array(
  fc.record({ matcher: fc.constant("Bash"), hooks: fc.array(handler, { maxLength: 2 }) }),
  { maxLength: 2 },
);
const optional = (model) => fc.record(model, { requiredKeys: [] });
const content = optional({
  model: fc.constant("opus"),
  hooks: optional({ PreToolUse: groups, Stop: groups, SessionStart: groups, Setup: groups }),
  permissions: optional({ deny: fc.subarray(["Read(.env)", "Bash(curl *)"]) }),
});

/** Writes a value with a chosen gap at every place where JSON allows one. */
function lay(value, gap, trailing) {
  if (typeof value !== "object") return JSON.stringify(value);
  const [open, close] = Array.isArray(value) ? "[]" : "{}";
  const parts = Object.entries(value).map(
    ([key, child]) =>
      `${gap()}${open === "{" ? `"${key}":${gap()}` : ""}${lay(child, gap, trailing)}${gap()}`,
  );
  return `${open}${parts.join(",")}${trailing && parts.length > 0 ? "," : ""}${gap()}${close}`;
}

const GAPS = [
  "",
  "",
  " ",
  "\n",
  "\n  ",
  "\n\t",
  " \n\n    ",
  " // c \n",
  " /* c */ ",
  "\n  // c\n  ",
];
const text = fc.oneof(
  fc.constantFrom(undefined, "", "\n", "\uFEFF", "// c", "{}", "{ }", "{\n}\n"),
  fc
    .tuple(content, fc.constantFrom(0, 2, 4, "\t"))
    .map(([value, indent]) => JSON.stringify(value, null, indent)),
  fc
    .tuple(content, fc.array(fc.constantFrom(...GAPS), { minLength: 1 }), fc.boolean())
    .map(([value, gaps, trailing]) => {
      let next = 0;
      return lay(value, () => gaps[next++ % gaps.length], trailing);
    }),
);
const file = fc
  .tuple(text, fc.boolean())
  .map(([body, crlf]) => (crlf ? body?.replaceAll("\n", "\r\n") : body));

const action = fc.constantFrom(...RECIPES).chain((recipe) => {
  const switches = Object.keys(recipe.options).filter(
    (key) => recipe.options[key].type === "boolean",
  );
  const set = optional(Object.fromEntries(switches.map((key) => [key, fc.boolean()])));
  return fc.record({ name: fc.constant(recipe.name), set: fc.option(set, { freq: 3 }) });
});

function isSubsequence(before, after) {
  let kept = 0;
  for (const char of after) if (char === before[kept]) kept += 1;
  return kept === before.length;
}

test("any order of adds and removes only inserts, and ends in the same bytes", () => {
  const order = fc.shuffledSubarray([...BY_NAME.keys()], { minLength: RECIPES.length });
  fc.assert(
    fc.property(file, fc.array(action, { maxLength: 8 }), order, (settings, actions, removals) => {
      let files = { settings, options: undefined };
      for (const { name, set } of actions) {
        const recipe = BY_NAME.get(name);
        const edits = Object.entries(set ?? {}).map(([key, value]) => ({
          key,
          operator: "=",
          value,
        }));
        const add = (snapshot) => planAdd(snapshot, [{ recipe, edits }], false);
        files = step(files, set ? add : (snapshot) => planRemove(snapshot, [recipe], false));
        if (!set) continue;
        expect(step(files, add)).toEqual(files);
        expect(isSubsequence(settings ?? "", files.settings)).toBe(true);
        expect(JSON.stringify(parse(files.settings).hooks)).toContain(`hookkit/${recipe.name}`);
        expect(parseJson(files.settings).error).toBeUndefined();
        if (settings?.includes("\r\n")) expect(files.settings).not.toMatch(/[^\r]\n/);
      }
      for (const name of removals) {
        files = step(files, (snapshot) => planRemove(snapshot, [BY_NAME.get(name)], false));
      }
      expect(files).toEqual({ settings, options: undefined });
    }),
    { seed: 2026, numRuns: 100 },
  );
});

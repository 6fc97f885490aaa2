import fc from "fast-check";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { parseJson } from "../../src/settings/documents/json.ts";
import { SETTINGS } from "../support/sandbox.js";
import { siteBox } from "./site.js";

const BY_NAME = new Map(RECIPES.map((recipe) => [recipe.name, recipe]));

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
    (key) => recipe.options[key].type === "boolean" && key !== "outsideSandbox",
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
      const box = siteBox(settings === undefined ? {} : { [SETTINGS]: settings });
      const before = box.tree();
      for (const { name, set } of actions) {
        if (!set) {
          box.remove(name);
          continue;
        }
        const flags = { set: Object.entries(set).map((pair) => pair.join("=")) };
        box.add(name, flags);
        const now = box.read(SETTINGS);
        expect(box.planAdd(name, flags).files).toEqual([]);
        expect(isSubsequence(settings ?? "", now)).toBe(true);
        expect(JSON.stringify(parse(now).hooks)).toContain("hookkit/run");
        expect(parseJson(now).error).toBeUndefined();
        if (settings?.includes("\r\n")) expect(now).not.toMatch(/[^\r]\n/);
      }
      for (const name of removals) if (actions.some((each) => each.name === name)) box.remove(name);
      expect(box.tree()).toEqual(before);
    }),
    { seed: 2026, numRuns: 100 },
  );
});

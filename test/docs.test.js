import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RECIPES } from "../recipes/index.ts";
import { HOOKKIT } from "../src/cli/program/all.ts";
import { createProgram } from "../src/cli/program/index.ts";
import { RULE_SUMMARIES } from "../src/doctor/rules/index.ts";
import { FOLDER, hooks, REPO, SETTINGS, sandbox } from "./support/sandbox.js";

const read = (file) => fs.readFileSync(path.join(REPO, file), "utf8");
const all = (text, pattern) => Array.from(text.matchAll(pattern), (match) => match[1]);
const rowsOf = (text) =>
  all(text, /^\|(.*)\|$/gm).map((row) => row.split("|").map((cell) => cell.trim()));

const PAGES = [
  "README.md",
  "ARCHITECTURE.md",
  "CHANGELOG.md",
  "CONTRIBUTING.md",
  ...fs.readdirSync(path.join(REPO, "docs")).map((name) => `docs/${name}`),
  ...RECIPES.map(({ name }) => `recipes/${name}/README.md`),
];
const FLAGS = Object.fromEntries(
  createProgram(HOOKKIT, () => {}).commands.map((command) => [
    command.name(),
    command.options.map(({ long }) => long),
  ]),
);

test("the commands page has each command with exactly its flags", () => {
  const synopses = all(read("docs/commands.md"), /^## \w+\n\n```\nhookkit (.*)/gm);
  const documented = synopses.map((line) => [line.split(" ")[0], all(line, /(--[\w-]+)/g).sort()]);
  const real = Object.entries(FLAGS).map(([name, flags]) => [name, flags.toSorted()]);
  expect(documented.toSorted()).toEqual(real.toSorted());
});

test.each(PAGES)("%s shows only real commands and flags", (page) => {
  for (const line of all(read(page), /(?:^|`|\$ |npx )hookkit ([a-z][^`\n]*)/gm)) {
    const [command, ...words] = line.replace(/"[^"]*"/g, "").split(" ");
    // Prose may start a line with the name too.
    if (!words.some((word) => word.startsWith("--"))) continue;
    expect(FLAGS[command], line).toEqual(
      expect.arrayContaining(words.filter((word) => word.startsWith("--"))),
    );
  }
});

test.each(PAGES)("%s has no dead link", (page) => {
  const dead = all(read(page), /\]\(([^):]+)\)/g).filter((link) => {
    const [name, anchor] = link.split("#");
    const file = name ? path.join(path.dirname(page), name) : page;
    if (!fs.existsSync(path.join(REPO, file))) return true;
    const headings = all(read(file), /^#+ (.*)/gm).map((h) =>
      h.toLowerCase().replaceAll(" ", "-").replaceAll("'", ""),
    );
    return anchor && !headings.includes(anchor);
  });
  expect(dead).toEqual([]);
});

test("the README has every recipe and every page", () => {
  const rows = rowsOf(read("README.md"));
  for (const { name, scope, summary } of RECIPES) {
    expect(rows).toContainEqual([`[${name}](recipes/${name}/README.md)`, scope, summary]);
  }
  for (const page of PAGES.slice(1)) expect(read("README.md")).toContain(`(${page})`);
});

test.each(RECIPES)("$name's page has exactly its options", ({ name, options }) => {
  const [, section] = /## Options\n([^#]*)/.exec(read(`recipes/${name}/README.md`));
  expect(rowsOf(section).slice(2)).toEqual(
    Object.entries(options).map(([key, spec]) => [
      `\`${key}\``,
      `\`${JSON.stringify(spec.default)}\``,
      spec.summary,
    ]),
  );
});

test("the tutorial's recipe holds on its own examples", async () => {
  const box = sandbox({ "migrations/001.sql": "a\n" });
  box.commit();
  await box.must("new applied-migrations --recipe");
  box.write(
    `${FOLDER}/recipes/applied-migrations.mjs`,
    all(read("docs/recipes.md"), /```js\n(.*?)```/gs)[0],
  );
  expect((await box.must("test --recipe applied-migrations")).out.match(/✓/g)).toHaveLength(4);
});

test("each rule has an entry with why, wrong and right", async () => {
  const entries = all(read("docs/rules.md"), /^### (\S+)\n\n(?:.+\n)+\n- Wrong: .+\n- Right: /gm);
  expect(entries.sort()).toEqual([...RULE_SUMMARIES.keys()].sort());
});

test("the JSON page names every field", async () => {
  const box = sandbox({ [SETTINGS]: hooks("PreToolUse", "bash", "true") });
  const freeForm = ["handler", "payload", "origins"];
  const keysOf = (value) =>
    value && typeof value === "object"
      ? Object.entries(value).flatMap(([key, inner]) => [
          ...(Array.isArray(value) ? [] : [key]),
          ...(freeForm.includes(key) ? [] : keysOf(inner)),
        ])
      : [];
  const page = read("docs/json.md");
  for (const args of ["add block-rm-rf", "list", "list git-context", "doctor", "test --bash ls"]) {
    const keys = keysOf(JSON.parse((await box.hookkit(`${args} --json`)).out));
    expect(keys.filter((key) => !new RegExp(`[\`.]${key}[\`[]`).test(page))).toEqual([]);
  }
});

test.each(RECIPES)("$name's summary fits the checklist in 80 columns", ({ summary }) => {
  expect(summary.length).toBeLessThanOrEqual(60);
});

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { AGENTS } from "../src/agents/index.ts";
import { REPO } from "./support/sandbox.js";

const LAYERS =
  "cli testing.ts doctor simulate install recipes api.ts run saves secrets agents settings shell base";

const read = (file) => fs.readFileSync(path.join(REPO, file), "utf8");
const layerOf = (file) => LAYERS.split(" ").indexOf(file.replace(/^src\//, "").split("/")[0]);
const SOURCES = ["src", "recipes"].flatMap((top) =>
  fs
    .readdirSync(path.join(REPO, top), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `${top}/${name.replaceAll("\\", "/")}`),
);
const importsOf = (file) =>
  Array.from(read(file).matchAll(/(?:from |import\()"(\..*?\.ts)"/g), ([, target]) =>
    path.posix.join(path.posix.dirname(file), target),
  );
const importsWhere = (isWrong) =>
  SOURCES.flatMap((file) =>
    importsOf(file)
      .filter((target) => isWrong(file, target))
      .map((target) => `${file} imports ${target}`),
  );

test("every folder is a layer, and imports run one way", () => {
  expect(SOURCES.filter((file) => layerOf(file) < 0)).toEqual([]);
  // The runtime bundle's entry exports all that recipes import.
  const isUpward = (file, target) => layerOf(target) < layerOf(file) && file !== "src/run/main.ts";
  expect(importsWhere(isUpward)).toEqual([]);
});

test("no file imports itself, through any others", () => {
  const cycles = [];
  const done = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) cycles.push([...trail.slice(trail.indexOf(file)), file].join(" > "));
    else if (!done.has(file)) {
      for (const target of importsOf(file)) visit(target, [...trail, file]);
      done.add(file);
    }
  };
  for (const file of SOURCES) visit(file, []);
  expect(cycles).toEqual([]);
});

test("the analysis is behind its index, and recipes see only indexes", () => {
  const INDEXES = /^src\/(?:(?:base|saves|secrets|shell)\/index|api)\.ts$/;
  const isInner = (file, target) => {
    if (INDEXES.test(target) || layerOf(file) === layerOf(target)) return false;
    return file.startsWith("recipes/") || target.startsWith("src/shell/");
  };
  expect(importsWhere(isInner)).toEqual([]);
});

test("nothing in src/ reaches inside a recipe", () => {
  const isInside = (target) => target.startsWith("recipes/") && target !== "recipes/index.ts";
  expect(importsWhere((file, target) => file.startsWith("src/") && isInside(target))).toEqual([]);
});

test("no agent is named outside its folder's layer, but in help text", () => {
  // "cursor" is an everyday word too.
  const names = AGENTS.map(({ name }) =>
    name === "cursor" ? '"cursor"|\\.cursor\\b|\\bCursor\\b' : name,
  );
  const naming = new RegExp(names.join("|"), "i");
  const code = (file) => read(file).replace(/^\s*(?:\/\/|\/\*\*|\* ).*/gm, "");
  const others = SOURCES.filter(
    // The table of commands that print a token has an agent's too.
    (file) =>
      !file.endsWith("/tokens.ts") &&
      !/^src\/(?:agents\/|cli\/program\/|doctor\/rules\/|install\/plan\/support-files)/.test(file),
  );
  expect(others.filter((file) => naming.test(code(file)))).toEqual([]);
});

test("only the CLI prints", () => {
  const prints = /\bconsole\.\w+\(|process\.std(?:out|err)\.write\(/;
  expect(SOURCES.filter((file) => layerOf(file) !== 0 && prints.test(read(file)))).toEqual([]);
});

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { AGENTS } from "../src/agents/index.ts";
import { REPO } from "./support/sandbox.js";

const LAYERS =
  "cli doctor simulate install recipes front agents checks settings documents runtime shell base";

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
  expect(importsWhere((file, target) => layerOf(target) < layerOf(file))).toEqual([]);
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
  const INDEXES =
    /^src\/(?:(?:runtime|shell|runtime\/\w+|shell\/(?:commands|filters))\/index|shell\/tables)\.ts$/;
  const isInner = (file, target) => {
    if (INDEXES.test(target) || layerOf(file) === layerOf(target)) return false;
    const isForHook = file.startsWith("recipes/") && !file.endsWith("/front.ts");
    return isForHook || target.startsWith("src/shell/");
  };
  expect(importsWhere(isInner)).toEqual([]);
});

test("no agent is named outside its folder's layer, but in help text", () => {
  // "cursor" is an everyday word too.
  const names = AGENTS.map(({ name }) =>
    name === "cursor" ? '"cursor"|\\.cursor\\b|\\bCursor\\b' : name,
  );
  const naming = new RegExp(names.join("|"), "i");
  const code = (file) => read(file).replace(/^\s*(?:\/\/|\/\*\*|\* ).*/gm, "");
  const others = SOURCES.filter((file) => !/^src\/(?:agents|cli\/program)\//.test(file));
  expect(others.filter((file) => naming.test(code(file)))).toEqual([]);
});

test("a type's name means one thing", () => {
  // doctor's Rule and Subject widen those of checks/, and PowerShell's grammar has its usual terms.
  const files = SOURCES.filter(
    (file) => !/^src\/(?:doctor\/rule|shell\/syntax\/powershell)\.ts/.test(file),
  );
  const names = files.flatMap(
    (file) => read(file).match(/(?<=^export (?:interface|type|class) )\w+/gm) ?? [],
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

test("only the CLI prints", () => {
  const prints = /\bconsole\.\w+\(|process\.std(?:out|err)\.write\(/;
  expect(SOURCES.filter((file) => layerOf(file) !== 0 && prints.test(read(file)))).toEqual([]);
});

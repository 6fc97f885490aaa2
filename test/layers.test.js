import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RECIPES } from "../recipes/index.ts";
import { REPO } from "./support/sandbox.js";

const LAYERS =
  "cli doctor simulate install recipes agents checks settings documents runtime shell base".split(
    " ",
  );

const read = (file) => fs.readFileSync(path.join(REPO, file), "utf8");
const layerOf = (file) => LAYERS.indexOf(file.replace(/^src\//, "").split("/")[0]);
const SOURCES = ["src", "recipes"].flatMap((top) =>
  fs
    .readdirSync(path.join(REPO, top), { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => `${top}/${name.replaceAll("\\", "/")}`),
);

test("imports run one way", () => {
  const upward = SOURCES.flatMap((file) =>
    Array.from(read(file).matchAll(/(?:from |import\()"(\..*?\.ts)"/g))
      .map(([, target]) => path.posix.join(path.posix.dirname(file), target))
      .filter((target) => layerOf(target) < layerOf(file))
      .map((target) => `${file} imports ${target}`),
  );
  expect(upward).toEqual([]);
});

test("only the CLI prints", () => {
  const prints = /\bconsole\.\w+\(|process\.std(?:out|err)\.\w/;
  expect(SOURCES.filter((file) => layerOf(file) !== 0 && prints.test(read(file)))).toEqual([]);
});

test.each(RECIPES)("$name's script holds only its own code, in at most 30 KB", ({ name }) => {
  const script = read(`dist/hooks/${name}`);
  const files = script.match(/(?<=^\/\/ )\S+\.ts$/gm);
  expect(files).toContain(`recipes/${name}/hook.ts`);
  expect(files.filter((file) => !file.startsWith("recipes/"))).toEqual([]);
  expect(Buffer.byteLength(script)).toBeLessThanOrEqual(30_000);
});

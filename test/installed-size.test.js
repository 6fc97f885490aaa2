import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { RECIPES } from "../recipes/index.ts";
import { REPO } from "./support/sandbox.js";

// An install is reviewed in a pull request.

const HOOKS = path.join(REPO, "dist/hooks");
const read = (file) => fs.readFileSync(path.join(HOOKS, file), "utf8");
const FILES = fs
  .readdirSync(HOOKS, { recursive: true })
  .filter((file) => fs.statSync(path.join(HOOKS, file)).isFile());

test.each(RECIPES)("$name's script holds only its own code, in at most 30 KB", ({ name }) => {
  const script = read(name);
  const files = script.match(/(?<=^\/\/ )\S+\.ts$/gm);
  expect(files).toContain(`recipes/${name}/hook.ts`);
  expect(files.filter((file) => !file.startsWith("recipes/"))).toEqual([]);
  expect(Buffer.byteLength(script)).toBeLessThanOrEqual(30_000);
});

test("all recipes together take at most 700 KB", () => {
  const sizes = FILES.map((file) => fs.statSync(path.join(HOOKS, file)).size);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(700_000);
});

test("a script keeps its source's comments", () => {
  expect(read("protect-files")).toContain("A virtualenv is often called .env.");
});

test("only libraries have long lines", () => {
  const own = FILES.filter((file) => !file.includes("vendor"));
  expect(own.filter((file) => /^.{500}/m.test(read(file)))).toEqual([]);
});

test("what guards load is Latin-1, which V8 keeps in half the memory", () => {
  const shared = FILES.filter((file) => file.startsWith("lib"));
  expect(shared.filter((file) => /[^\0-\xff]/.test(read(file)))).toEqual([]);
});

test("what format loads at each edit is ASCII, which Node decodes fastest", () => {
  const loaded = FILES.filter((file) => /^lib.(?:loader|runtime|agents|formatting)-/.test(file));
  expect(loaded).toHaveLength(4);
  expect(loaded.filter((file) => /[^\0-\x7f]/.test(read(file)))).toEqual([]);
});

import fs from "node:fs";
import { expect, test } from "vitest";
import { sandbox } from "../support/sandbox.js";

test("a damaged cache of compiled code is ignored and replaced, and an old one is deleted", async () => {
  const box = sandbox();
  const version = async (options) => (await box.built("--version", options)).out;
  const expected = await version();
  const [folder] = fs.readdirSync(box.temp).map((name) => `${box.temp}/${name}`);
  const caches = fs.readdirSync(folder).map((name) => `${folder}/${name}`);
  const damaged = caches.map((file) => {
    const bytes = fs.readFileSync(file).fill(0, 1024, 2048);
    // The file is a link that other sandboxes share.
    fs.rmSync(file);
    fs.writeFileSync(file, bytes);
    return bytes;
  });
  box.write(`${folder}/code-old`, "x");
  fs.utimesSync(`${folder}/code-old`, 0, 0);

  expect(await version()).toBe(expected);
  expect(caches.some((file, at) => !fs.readFileSync(file).equals(damaged[at]))).toBe(true);
  expect(box.has(`${folder}/code-old`)).toBe(false);
  expect(await version({ env: { TMPDIR: "/dev/null/none" } })).toBe(expected);
});

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bash, REPO, sandbox, WINDOWS } from "../support/sandbox.js";

test.skipIf(WINDOWS)("the packed package works with nothing else installed", async () => {
  const box = sandbox({ "package.json": { type: "module" } });
  // npm runs `prepare` whatever the flags say, and that would rebuild under the other tests.
  const { scripts: _, ...manifest } = box.json(path.join(REPO, "package.json"));
  box.write("~/source/package.json", manifest);
  for (const top of new Set(manifest.files.map((entry) => entry.split("/")[0]))) {
    fs.cpSync(path.join(REPO, top), box.path(`~/source/${top}`), { recursive: true });
  }
  const { out: tarball } = await box.run("npm", ["pack", "--silent", box.path("~/source")]);
  await box.run("npm", ["install", "--offline", "--no-audit", `./${tarball.trim()}`]);

  const npx = (line) => box.run("npx", ["--no-install", "hookkit", ...line.split(" ")]);
  for (const line of [
    "add protect-files",
    "new mine --event Stop",
    "test --write .env --expect block",
    "doctor --strict",
  ]) {
    expect(await npx(line)).toMatchObject({ code: 0, err: "" });
  }
  expect((await box.fire("protect-files", bash("echo x > .env"))).verdict).toBe("deny");
});

import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { bash, FOLDER, REPO, sandbox, WINDOWS } from "../support/sandbox.js";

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

  expect(await npx("new own --recipe")).toMatchObject({ code: 0, err: "" });
  expect(await npx("test --recipe own")).toMatchObject({ code: 0, err: "" });
  box.write(
    "own.test.js",
    `import { tryRecipe } from "hookkit";
    import recipe from "./${FOLDER}/recipes/own.mjs";
    const { deny } = await tryRecipe("${FOLDER}/recipes/own.mjs", recipe.examples.deny[0], { agent: "codex" });
    console.log(typeof deny);`,
  );
  expect((await box.run("node", ["own.test.js"])).out).toBe("string\n");

  box.write("wrong.mjs", box.read(`${FOLDER}/recipes/own.mjs`).replace("before:", "befor:"));
  const tsc = [
    path.join(REPO, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--checkJs",
    "--allowJs",
    "--module",
    "nodenext",
  ];
  const { out } = await box.run("node", [
    ...tsc,
    `${FOLDER}/recipes/own.mjs`,
    "own.test.js",
    "wrong.mjs",
  ]);
  expect(out).toContain("Did you mean to write 'before'?");
  expect(out).not.toMatch(/^(?:\.agents|node_modules)/m);
});

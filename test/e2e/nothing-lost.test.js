import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { privateFolder } from "../../src/base/state-folder.ts";
import { siteBox } from "../install/site.js";
import {
  bash,
  CONFIG,
  cases,
  FOLDER,
  hooks,
  REPO,
  SETTINGS,
  sandbox,
  WINDOWS,
  withRecipe,
} from "../support/sandbox.js";

const MINE = `${JSON.stringify(hooks("PreToolUse", "Bash", "./mine.sh"), null, 2)}\n`;

/** Runs the CLI with a prelude that wraps calls of node:fs. */
function intercepted(box, args, prelude) {
  box.write(
    "../tmp/prelude.cjs",
    `const fs = require("fs"); ${prelude}; require("module").syncBuiltinESMExports();`,
  );
  return box.built(args, {
    env: { NODE_OPTIONS: `-r ${JSON.stringify(box.path("../tmp/prelude.cjs"))}` },
  });
}

describe.concurrent("settings files", () => {
  test.each(cases("settings").filter(({ refuse }) => !refuse))(
    "$name comes back byte for byte",
    ({ text }) => {
      const box = siteBox({ [SETTINGS]: text });
      const before = box.tree();
      box.add(RECIPES);
      expect(Object.values(box.states())).toEqual(RECIPES.map(() => "current"));
      if (text.includes("\t")) expect(box.read(SETTINGS)).not.toMatch(/^ /m);
      box.remove(RECIPES);
      expect(box.tree()).toEqual(before);
    },
  );

  test.each(
    [
      ...cases("settings")
        .filter(({ refuse }) => refuse)
        .map(({ name, text }) => [name, text, /settings.json:\d+:\d+/]),
      [
        "an event that is no list",
        '{"hooks":{"PreToolUse":{}}}',
        /:1:11: "PreToolUse" must be a list/,
      ],
      ["a merge conflict", "{\n<<<<<<< HEAD\n}", /:2:1.*merge conflict/],
      ["deep nesting", "[".repeat(100_000), /nests over/],
      ["UTF-16", Buffer.from("\uFEFF{}", "utf16le"), /not UTF-8/],
      ["11 MB", `{}${" ".repeat(11 * 2 ** 20)}`, /10 MB/],
    ].map(([name, text, message]) => ({ name, text, message })),
  )("$name is refused in one line", async ({ text, message }) => {
    const box = sandbox({ [SETTINGS]: text });
    const { code, err } = await box.hookkit("add --all");
    expect([code, err.trim().split("\n").length]).toEqual([1, 1]);
    expect(err).toMatch(message);
    expect([box.has(".agents"), box.has("~/.claude")]).toEqual([false, false]);
    expect(fs.readFileSync(box.path(SETTINGS)).equals(Buffer.from(text))).toBe(true);
  });

  test.skipIf(WINDOWS)("a symlink stays one, and its target keeps its mode", async () => {
    const box = sandbox();
    box.write("~/dotfiles/claude.json", MINE);
    fs.chmodSync(box.path("~/dotfiles/claude.json"), 0o660);
    box.link("~/.claude/settings.json", "../dotfiles/claude.json");
    await box.must("add notify");
    expect(box.read("~/dotfiles/claude.json")).toContain("hookkit/run");
    await box.must("remove notify");
    expect(fs.lstatSync(box.path("~/.claude/settings.json")).isSymbolicLink()).toBe(true);
    expect([
      box.read("~/.claude/settings.json"),
      fs.statSync(box.path("~/dotfiles/claude.json")).mode & 0o777,
    ]).toEqual([MINE, 0o660]);
  });

  test("adds of every recipe at once all land", async () => {
    const box = sandbox({ [SETTINGS]: MINE }, { built: true });
    await Promise.all(RECIPES.map(({ name }) => box.must(`add ${name} --scope project`)));
    expect(Object.keys(box.json(CONFIG).recipes).sort()).toEqual(
      RECIPES.map(({ name }) => name).sort(),
    );
    await box.must("update --check");
  });

  test("what the agent writes meanwhile is kept", async () => {
    const box = sandbox({ [SETTINGS]: MINE });
    await intercepted(
      box,
      "add block-rm-rf",
      `const rename = fs.renameSync;
       fs.renameSync = (...args) => { rename(...args); if (!global.done) fs.writeFileSync("${SETTINGS}", '{"model":"opus"}'); global.done = true; }`,
    );
    expect(Object.keys(box.json(SETTINGS))).toEqual(["model", "hooks", "permissions"]);
  });

  test.each([0, 1, 2, 3])("a disk that fills at write %i changes nothing", async (writes) => {
    const box = sandbox({ [SETTINGS]: MINE });
    const before = box.tree();
    const { code, err } = await intercepted(
      box,
      "add block-rm-rf",
      `let left = ${writes}; const write = fs.writeFileSync;
       fs.writeFileSync = (file, text, options) => {
         if (left-- > 0) return write(file, text, options);
         write(file, text.slice(0, 1));
         throw Object.assign(new Error("no space left on device"), { code: "ENOSPC" });
       }`,
    );
    expect([code, err]).toEqual([1, expect.stringContaining("no space left")]);
    expect(box.tree()).toEqual(before);
  });

  test.each(
    ["add", "remove"].flatMap((command) =>
      [0, 1, 2, 3, 4, 7, 10, 13].map((step) => [command, step]),
    ),
  )(
    "%s killed before step %i leaves whole settings, and the next run succeeds",
    async (command, steps) => {
      const box = sandbox({ [SETTINGS]: "{ }" });
      const before = box.tree();
      if (command === "remove") box.preinstall("block-rm-rf");
      const { code } = await intercepted(
        box,
        `${command} block-rm-rf`,
        `let left = ${steps};
         for (const name of ["renameSync", "rmSync"]) {
           const real = fs[name];
           fs[name] = (...args) => (left-- > 0 ? real(...args) : process.kill(process.pid, "SIGKILL"));
         }`,
      );
      expect(code).not.toBe(0);
      expect(
        box.json(SETTINGS).hooks === undefined || box.has(`${FOLDER}/recipes/block-rm-rf`),
      ).toBe(true);
      // The killed run's lock would take seconds to grow old.
      fs.utimesSync(`${privateFolder(box.temp)}/install.lock`, 0, 0);
      if (command === "add") await box.must("add block-rm-rf");
      await box.must("remove --all");
      expect(box.tree()).toEqual(before);
    },
  );
});

describe.concurrent("links out of the project", () => {
  const THEIRS = {
    run: "theirs",
    cli: "theirs",
    "package.json": "{}\n",
    ".ignore": "*\n",
    "hookkit.json": "{}",
  };

  test.each([
    [FOLDER, ""],
    [".agents", "hookkit/"],
    [".claude/hooks", "hookkit/"],
  ])("through %s, remove --force deletes nothing that is not hookkit's", async (link, inner) => {
    const box = sandbox(
      Object.fromEntries(
        Object.entries(THEIRS).map(([name, text]) => [`~/victim/${inner}${name}`, text]),
      ),
    );
    box.link(link, box.path("~/victim"));
    box.write(SETTINGS, hooks("PreToolUse", "Bash", `sh ${FOLDER}/run`));
    await box.must("remove --all --force");
    expect(fs.readdirSync(box.path(`~/victim/${inner}`)).sort()).toEqual(
      Object.keys(THEIRS).sort(),
    );
  });

  test("a link to the user's own scripts does not cost them", async () => {
    const box = sandbox({ [SETTINGS]: hooks("PreToolUse", "Bash", `sh ${FOLDER}/run`) });
    await box.must("add block-rm-rf --scope user");
    box.link(FOLDER, box.path(`~/${FOLDER}`));
    await box.hookkit("remove --all --scope project");
    expect(box.has(`~/${FOLDER}/recipes/block-rm-rf`)).toBe(true);
  });

  test("a script that is a link is replaced, not written through", async () => {
    const box = sandbox({ "~/.bashrc": "mine" });
    box.link(`${FOLDER}/recipes/block-rm-rf`, box.path("~/.bashrc"));
    await box.must("add block-rm-rf --force");
    expect(box.read("~/.bashrc")).toBe("mine");
  });
});

describe.concurrent("the installed scripts", () => {
  test("work, and count as current, in a clone with CRLF", async () => {
    const box = withRecipe("block-rm-rf", { [SETTINGS]: "{}\n" }, { set: ["allow=dist"] });
    box.commit();
    for (const folder of [".claude", ".agents"]) box.delete(folder);
    box.git("-c", "core.autocrlf=true", "checkout", "--", ".");
    expect(box.read(`${FOLDER}/recipes/block-rm-rf`)).not.toContain("\r\n");
    expect((await box.fire("block-rm-rf", bash("rm -r dist src"))).verdict).toBe("deny");
    expect(await box.findings()).toEqual([]);
    expect(JSON.parse((await box.must("update --json")).out).files).toEqual([]);
    await box.must("remove --all");
    expect([box.read(SETTINGS), box.has(".agents")]).toEqual(["{}\r\n", false]);
  });

  test("get no word from Prettier or Biome", async () => {
    const box = sandbox({ "a.js": "export const a = 1\n", ".prettierrc": '{ "semi": false }\n' });
    await box.must("add --all --scope project --set allow=dist");
    const prettier = await box.run(process.execPath, [
      `${REPO}/node_modules/prettier/bin/prettier.cjs`,
      "--check",
      ".",
    ]);
    expect(prettier).toMatchObject({ code: 0, err: "" });
    const built = ["run", "start", "runtime", "cli", "recipes/format", "README.md"].map(
      (name) => `${FOLDER}/${name}`,
    );
    const named = await box.run(process.execPath, [
      `${REPO}/node_modules/prettier/bin/prettier.cjs`,
      "--check",
      "--ignore-unknown",
      ...built,
    ]);
    expect(named).toMatchObject({ code: 0, err: "" });
    const biome = await box.run(process.execPath, [
      `${REPO}/node_modules/@biomejs/biome/bin/biome`,
      "check",
      "--vcs-enabled=true",
      "--vcs-client-kind=git",
      "--vcs-use-ignore-file=true",
      "--reporter=summary",
    ]);
    expect(biome.out).toContain("Checked");
    expect(biome.out + biome.err).not.toContain("hookkit/");
  });
});

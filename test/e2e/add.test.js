import { describe, expect, test } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { bash, CONFIG, FOLDER, hooks, SETTINGS, sandbox, WINDOWS } from "../support/sandbox.js";

const handlersIn = (box, file = SETTINGS) =>
  Object.values(box.json(file).hooks).flatMap((groups) => groups.flatMap((group) => group.hooks));

describe.concurrent("add", () => {
  test("writes one group, and says what it did and how to try it", async () => {
    const box = sandbox({ [SETTINGS]: hooks("Stop", undefined, "echo done") });
    const { out, err } = await box.must("add protect-files");
    expect(box.json(SETTINGS).hooks.PreToolUse).toEqual([
      {
        matcher: "Edit|Write|NotebookEdit|Bash|PowerShell|Monitor",
        hooks: [
          {
            type: "command",
            command: expect.stringContaining(`${FOLDER}/run"`),
            powershell: `node "$env:CLAUDE_PROJECT_DIR/${FOLDER}/start"`,
            timeout: 10,
            onFailure: "block",
          },
        ],
      },
    ]);
    expect(box.json(CONFIG)).toEqual({ agents: ["claude"], recipes: { "protect-files": {} } });
    expect(out).toContain("Added protect-files to .claude/settings.json (1 other hook untouched)");
    expect(out).toContain("hookkit test --write .env");
    expect(out).toContain(`git add ${SETTINGS} ${FOLDER}`);
    expect(err).toBe("");
    expect((await box.must("add protect-files")).out).toContain("Nothing changed");
  });

  test("--all uses each recipe's own scope, and --json tells all", async () => {
    const box = sandbox();
    const { results, files, warnings } = JSON.parse((await box.must("add --all --json")).out);
    expect(results.map(({ recipe, scope }) => [recipe, scope]).sort()).toEqual(
      RECIPES.map(({ name, scope }) => [name, scope]).sort(),
    );
    expect(results.find(({ recipe }) => recipe === "notify")).toEqual({
      recipe: "notify",
      agent: "claude",
      scope: "user",
      settings: "~/.claude/settings.json",
      status: "added",
      options: {},
    });
    expect(files).toContainEqual({ path: SETTINGS, action: "create" });
    expect(warnings.join()).toMatch(/no Prettier.*no test command/);
  });

  test.skipIf(WINDOWS).each(["user", "project", "local"])(
    "the %s command runs from a path with quotes and $",
    async (scope) => {
      const box = sandbox({ "package.json": "<<<<<<<" }, { folder: `a "b" 'c' $d \`e\`` });
      await box.must(`add block-rm-rf --scope ${scope}`);
      const file = {
        user: "~/.claude/settings.json",
        project: SETTINGS,
        local: ".claude/settings.local.json",
      }[scope];
      const [{ command, onFailure }] = handlersIn(box, file);
      const input = JSON.stringify(bash("rm -r x"));
      expect(
        (await box.run("sh", ["-c", command], { input, env: { CLAUDE_PROJECT_DIR: box.root } }))
          .err,
      ).toContain("recursive delete");
      expect(onFailure).toBe(scope === "project" ? "block" : undefined);
      expect((await box.must("list")).out).toContain("current");
      expect(await box.findings()).toEqual([]);
    },
  );

  test("local scope stays out of git status", async () => {
    const box = sandbox();
    const before = box.tree();
    await box.must("add git-context --scope local --set files=3");
    expect(box.git("status", "--porcelain")).toBe("");
    await box.must("remove git-context");
    expect(box.tree()).toEqual(before);
  });

  test("--dry-run shows the diff, names the script, and writes nothing", async () => {
    const box = sandbox({ [SETTINGS]: { model: "opus" } });
    const before = box.tree();
    const { out } = await box.must("add block-rm-rf --dry-run");
    expect(out).toMatch(/^\+ +"matcher": ".*Bash\|PowerShell\|Monitor",$/m);
    expect(out).toContain(`create ${FOLDER}/recipes/block-rm-rf`);
    expect(out.length).toBeLessThan(3000);
    expect(box.tree()).toEqual(before);
  });

  test.each([
    ["add prettier protect-file", 2, "Did you mean protect-files?"],
    ["add", 2, "Name the recipes"],
    ["add prettier --scope global", 2, "user, project, local"],
    ["add prettier --agent emacs", 2, "claude, codex, gemini"],
    ["add block-rm-rf --set alow=x", 2, "Did you mean allow?"],
    ["add block-rm-rf --set allow", 2, "key=value"],
    ["add git-context --set files=-1", 2, "a whole number"],
    ["add prettier --agent claude --agent codex --scope local", 1, "Codex has no local scope"],

    ["-C ../home add --all", 1, "--scope user"],
    ["-C nowhere add prettier", 1, "not a folder"],
  ])("%s exits %i and writes nothing", async (args, code, message) => {
    const box = sandbox();
    const before = box.tree();
    expect(await box.hookkit(args)).toMatchObject({
      code,
      out: "",
      err: expect.stringContaining(message),
    });
    expect(box.tree()).toEqual(before);
  });

  test.each([
    ["a comment", { [SETTINGS]: "{\n  // ours\n}" }, /Not active yet.*settings.json:2/],
    ["a wrong type", { [SETTINGS]: { model: 1 } }, /Not active yet.*settings.json:2/],
    [
      "hooks switched off",
      { "~/.claude/settings.json": { disableAllHooks: true } },
      /Not active yet.*disableAllHooks/,
    ],
    ["ignored settings", { ".gitignore": ".claude/\n" }, /git ignores .*teammates get no hooks/],
  ])("warns of %s", async (_name, files, warning) => {
    expect((await sandbox(files).must("add block-rm-rf")).err).toMatch(warning);
  });

  test("warns of Codex's trust, and not of a second scope", async () => {
    const box = sandbox({ "sub/keep": "" });
    await box.must("add block-rm-rf --scope user");
    const { err, out } = await box.must("add block-rm-rf --agent claude --agent codex", {
      cwd: "sub",
    });
    expect(err).toContain("trust it in /hooks");
    expect(err).not.toContain("user scope");
    expect(out).toContain("git add ../.claude/settings.json");
  });
});

describe.concurrent("options", () => {
  const stored = (box) => box.json(CONFIG).recipes;

  test("a later add changes only the keys that it names, and key= restores the default", async () => {
    const box = sandbox();
    await box.must(
      "add block-rm-rf git-context --set allow=dist --set allow=a=b --set ask=true --set files=3",
    );
    await box.must("add block-rm-rf --set ask=");
    expect(stored(box)).toEqual({
      "block-rm-rf": { allow: ["dist", "a=b"] },
      "git-context": { files: 3 },
    });
    await box.must("add block-rm-rf git-context --set allow= --set files=20");
    expect(stored(box)).toEqual({ "block-rm-rf": {}, "git-context": {} });
  });

  test("without --agent they reach each agent that has the recipe, and with it only that one", async () => {
    const box = sandbox();
    await box.must("add block-rm-rf --agent claude --agent codex");
    const { err } = await box.must(
      "add block-rm-rf git-context --set allow+=dist --set ask=true --set files=3",
    );
    expect(err).toContain("Codex cannot reliably ask, so block-rm-rf denies there");
    expect(stored(box)["block-rm-rf"]).toEqual({ allow: ["dist"], ask: true });
    expect((await box.must("add protect-files --agent codex --set denyRead=true")).err).toContain(
      "no deny rules",
    );
    await box.must("add block-rm-rf --agent codex --set allow=");
    expect(stored(box)["block-rm-rf"]).toEqual({
      allow: ["dist"],
      ask: true,
      perAgent: { codex: { allow: [] } },
    });
    expect(await box.findings()).toEqual([]);
  });

  test("entries follow them, there and back", async () => {
    const box = sandbox();
    await box.must("add --all --scope project");
    const before = box.read(SETTINGS);
    await box.must(
      "add --all --scope project --set timeout=900 --set failOpen=true --set shell=true --set onStop=true",
    );
    const { hooks: events } = box.json(SETTINGS);
    expect(events.Stop.map((group) => group.hooks[0].timeout)).toEqual([920]);

    expect(box.read(SETTINGS)).not.toContain("onFailure");
    await box.must(
      "add --all --scope project --set timeout= --set failOpen= --set shell= --set onStop=",
    );
    expect(box.read(SETTINGS)).toBe(before);
  });

  test("denyRead adds rules, and remove takes out only those", async () => {
    const box = sandbox({ [SETTINGS]: { permissions: { deny: ["Read(.env)"] } } });
    const before = box.tree();
    await box.must("add protect-files --set denyRead=true");
    expect(
      box
        .json(SETTINGS)
        .permissions.deny.filter((rule) => rule.startsWith("Read"))
        .slice(0, 3),
    ).toEqual(["Read(.env)", "Read(.env.*)", "Read(!.env*.example)"]);
    await box.must("remove protect-files");
    expect(box.tree()).toEqual(before);
  });

  test("a broken hookkit.json is named, and not overwritten", async () => {
    const box = sandbox();
    await box.must("add block-rm-rf");
    box.write(`${FOLDER}/hookkit.json`, '{\n  "block-rm-rf": {,}\n}');
    const before = box.tree();
    for (const args of ["add block-rm-rf --set ask=true", "update", "remove --all"]) {
      expect(await box.hookkit(args)).toMatchObject({
        code: 1,
        err: expect.stringContaining("hookkit.json:2:"),
      });
    }
    expect(box.tree()).toEqual(before);
    await box.must("remove --all --force");
    expect(box.has(".claude")).toBe(false);
  });
});

test.skipIf(WINDOWS)(
  "behind a link, the git add line works, or a warning says why none can",
  async () => {
    const inside = sandbox({ "team/keep": "" });
    inside.link(".agents", "team");
    const [, paths] = /git add (.*)/.exec((await inside.must("add git-context")).out);
    inside.git("add", ...paths.split(" "));
    expect(inside.git("ls-files")).toMatch(/^\.agents$.*^team\/hookkit\/recipes\/git-context$/ms);

    const outside = sandbox({ "~/team/keep": "" });
    outside.link(".agents", outside.path("~/team"));
    expect((await outside.must("add git-context")).err).toContain("leaves the project");
  },
);

test("an old Node gets a sentence", async () => {
  const box = sandbox({
    "old.cjs": 'Object.defineProperty(process.versions, "node", { value: "20.9.0" });',
  });
  expect(await box.built("list", { env: { NODE_OPTIONS: "-r ./old.cjs" } })).toEqual({
    code: 1,
    out: "",
    err: "hookkit needs Node ^20.17 || >=21.7, and this is 20.9.0.\n",
  });
});

test("a temp folder that takes no lock is not waited for", async () => {
  const box = sandbox({ file: "" });
  const env = { TMPDIR: box.path("file"), TEMP: box.path("file") };
  expect((await box.hookkit("add notify", { env })).err).toContain("Cannot take the lock");
});

test("block-rm-rf's advice to set allow stops once it is set", async () => {
  const box = sandbox();
  expect((await box.must("add block-rm-rf")).err).toContain("--set allow=dist");
  expect((await box.must("add block-rm-rf --set allow=build")).err).toBe("");
  expect((await box.must("add block-rm-rf")).err).toBe("");
});

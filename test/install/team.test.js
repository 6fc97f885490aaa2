import fs from "node:fs";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { tryRecipe } from "../../src/testing.ts";
import { bash, CONFIG, FOLDER, SETTINGS, sandbox, withRecipe, write } from "../support/sandbox.js";

const recipe = (body, rest = "") =>
  `export default {\n  summary: "Ours",\n  ${body},\n  ${rest}\n};\n`;
const NO_DEPLOY = recipe(
  `before: { shell: ({ runs }, { options }) => runs.some(({ name }) => name === options.tool) ? { deny: "Not that." } : undefined }`,
  `options: { tool: { type: "text", default: "deploy", summary: "Which" } },
  examples: { deny: [{ bash: "sudo deploy now" }], pass: [{ bash: "echo deploy" }, { write: "deploy" }] }`,
);
const OURS = `${FOLDER}/recipes/ours.mjs`;

async function withOurs(text = NO_DEPLOY, more = "") {
  const box = sandbox({ "~/ours.mjs": text });
  await box.must(["add", box.path("~/ours.mjs"), ...more.split(" ").filter(Boolean)]);
  return box;
}

describe("a team's own recipe", () => {
  test("has options, the log, allow, pause and --require, like a built-in one", async () => {
    const box = await withOurs(NO_DEPLOY, "--set tool=ship");
    const verdict = async (command) => (await box.start(bash(command))).verdict;
    expect([await verdict("deploy"), await verdict("cd x && ./bin/ship")]).toEqual([
      "pass",
      "deny",
    ]);
    expect((await box.must("log")).out).toContain("ours");
    await box.must("allow");
    expect(await verdict("cd x && ./bin/ship")).toBe("pass");
    await box.must("doctor --strict --require ours");
    expect((await box.start(write(box.path(OURS)))).verdict).toBe("deny");
    await box.must("pause ours");
    expect(await verdict("ship")).toBe("pass");
  });

  test("is never deleted or overwritten without --force", async () => {
    const box = await withOurs();
    box.write("~/ours.mjs", recipe("stop() {}"));
    expect((await box.hookkit(["add", box.path("~/ours.mjs")])).code).toBe(1);
    expect((await box.hookkit("new ours --recipe")).code).toBe(1);
    await box.must("remove ours");
    expect([box.read(OURS), box.has(SETTINGS)]).toEqual([NO_DEPLOY, false]);
    await box.must("add ours");
    await box.must("remove ours --force");
    expect(box.has(".agents")).toBe(false);
  });

  test.each([
    ["throws", 'before: { shell() { throw new Error("boom"); } }', /ours\.mjs:3: boom/],
    ["exits", "before: { shell() { process.exit(0); } }", /ours\.mjs ended its process/],
    ["answers wrongly", 'before: { shell: () => ({ block: "x" }) }', /before\.shell gave .*block/],
    ["has a syntax error", "before: { shell( }", /ours\.mjs:3: /],
    ["misspells a handler", "before: { shel() {} }", /"shel".*shell/],
  ])("that %s is named with the way out, and the others still judge", async (_, body, message) => {
    const box = await withOurs(NO_DEPLOY, "protect-files");
    box.write(OURS, recipe(body));
    const { text } = await box.start(bash("echo x > .env"));
    expect(text).toMatch(message);
    expect(text).toMatch(/protect-files.*\.env/s);
    expect(text).toContain("pause ours");
  });

  test("that hangs is ended, and the next one still runs", async () => {
    const box = sandbox({
      [`${FOLDER}/recipes/hangs.mjs`]: recipe("prompt() { for (;;); }"),
      [OURS]: recipe('prompt: () => ({ tell: "Hello." })'),
    });
    box.preinstall("git-context");
    box.configure({ hangs: {}, ours: {} });
    const { answer } = await box.judge(
      undefined,
      { hook_event_name: "UserPromptSubmit", prompt: "x" },
      { elapsed: () => 4000 },
    );
    expect(answer.systemMessage).toContain("hangs.mjs did not answer in time");
    expect(answer.hookSpecificOutput.additionalContext).toContain("Hello.");
  });

  test("that prints still gives its answer", async () => {
    const box = await withOurs(
      recipe('before: { shell() { console.log("{}"); return { deny: "No." }; } }'),
    );
    const { verdict, answer } = await box.start(bash("ls"));
    expect([verdict, answer.systemMessage]).toEqual([
      "deny",
      expect.stringContaining("ours.mjs printed"),
    ]);
  });

  test("is not run by list, doctor or update --check, and update names it first", async () => {
    const box = await withOurs();
    box.write(
      OURS,
      `import fs from "node:fs";\nfs.writeFileSync("ran", "");\n${recipe("stop() {}")}`,
    );
    await box.must("list");
    expect((await box.findings()).map(({ rule }) => rule)).toContain("recipe-changed");
    expect((await box.hookkit("update --check")).code).toBe(1);
    expect(box.has("ran")).toBe(false);
    expect((await box.must("update")).err).toContain(`Loading ${OURS}`);
    expect(Object.keys(box.json(SETTINGS).hooks)).toEqual(["Stop"]);
  });

  test("test --recipe tries its examples in each agent, and fails on a wrong one", async () => {
    const box = sandbox({ "ours.mjs": NO_DEPLOY });
    const { results } = JSON.parse((await box.must("test --recipe ours.mjs --json")).out);
    expect(new Set(results.map(({ agent }) => agent)).size).toBe(5);
    box.edit("ours.mjs", "echo deploy", "deploy");
    expect(await box.hookkit("test --recipe ours.mjs --agent codex")).toMatchObject({
      code: 1,
      out: expect.stringContaining("In codex it denied: Not that."),
    });
  });

  test.each(["claude", "codex", "gemini", "copilot", "cursor"])(
    "gets the same events from %s",
    async (agent) => {
      const echo = "(event) => ({ notice: JSON.stringify(event) })";
      const box = sandbox({
        "echo.mjs": recipe(
          `before: { change: ${echo}, read: ${echo}, tool: ${echo} }, after: { edit: ${echo}, shell: ${echo} }, prompt: ${echo}, stop: ${echo}`,
        ),
        "a.txt": "",
      });
      const seen = async (trial) =>
        JSON.parse((await tryRecipe(box.path("echo.mjs"), trial, { agent, cwd: box.root })).notice);
      const path = box.path("a.txt").replaceAll("\\", "/");
      expect(await seen({ write: "a.txt" })).toMatchObject({ changes: [{ path }] });
      expect(await seen({ read: "a.txt" })).toEqual({ paths: [path] });
      expect(await seen({ tool: "mcp__db__query", input: { sql: "x" } })).toMatchObject({
        input: { sql: "x" },
      });
      expect(await seen({ write: "a.txt", output: "" })).toEqual({ paths: [path] });
      expect(await seen({ bash: "ls", output: "listed" })).toEqual({
        command: "ls",
        output: expect.stringContaining("listed"),
      });
      expect(await seen({ prompt: "Hi" })).toEqual({ text: "Hi" });
      expect(await seen({ stop: true })).toEqual({});
    },
  );
});

describe("a preset", () => {
  const POLICY = { recipes: { ours: {}, "protect-files": { protect: ["infra/"] } } };
  const COPY = `${FOLDER}/presets/policy`;
  function policyRepository(files = {}) {
    const origin = sandbox(
      { "hookkit.json": POLICY, "recipes/ours.mjs": NO_DEPLOY, ...files },
      { folder: "policy" },
    );
    origin.commit();
    return [origin, `git+${pathToFileURL(origin.root)}#main`];
  }

  test("is rolled out to three repositories, changed and updated", async () => {
    const [origin, url] = policyRepository();
    const boxes = [sandbox(), sandbox(), sandbox()];
    for (const box of boxes) await box.must(`add ${url} --yes`);
    const first = origin.git("rev-parse", "HEAD").trim();
    origin.write("hookkit.json", { recipes: { ...POLICY.recipes, ours: { tool: "ship" } } });
    origin.commit();
    for (const box of boxes) {
      await box.must("update");
      expect(box.json(CONFIG).presets.policy.commit).toBe(first);
      expect((await box.start(bash("ship"))).verdict).toBe("pass");
      expect((await box.hookkit("update --latest")).code).not.toBe(0);
      const { out, err } = await box.must("update --latest --yes");
      expect(out + err).toContain("ship");
      expect((await box.start(bash("ship"))).verdict).toBe("deny");
      await box.must("doctor --strict --require ours,protect-files");
    }
    await boxes[0].must("remove policy");
    expect(boxes[0].has(".agents") || boxes[0].has(".claude")).toBe(false);
  });

  test("a list that the project has added to follows the preset's", async () => {
    const [origin, url] = policyRepository();
    const box = sandbox();
    await box.must(`add ${url} --yes`);
    await box.must("add protect-files --set protect+=billing/");
    origin.edit("hookkit.json", "infra/", "deploy/");
    origin.commit();
    await box.must("update --latest --yes");
    expect(box.json(CONFIG).recipes["protect-files"].protect).toEqual(["billing/", "deploy/"]);
    await box.must("doctor --strict");
  });

  test("adds to a list that the project had before", async () => {
    const box = sandbox();
    await box.must("add protect-files --set protect=mine/");
    await box.must(`add ${policyRepository()[1]} --yes`);
    expect(box.json(CONFIG).recipes["protect-files"].protect).toEqual(["mine/", "infra/"]);
  });

  test("with a misspelt option fails doctor --strict", async () => {
    const [origin, url] = policyRepository();
    origin.edit("hookkit.json", '"protect":', '"protetc":');
    origin.commit();
    const box = sandbox();
    await box.must(`add ${url} --yes`);
    expect(await box.hookkit("doctor --strict")).toMatchObject({
      code: 1,
      out: expect.stringContaining('no option "protetc"'),
    });
  });

  test("names what stays when it is removed", async () => {
    const box = sandbox();
    await box.must(`add ${policyRepository()[1]} --yes`);
    await box.must("add protect-files --set protect+=billing/");
    expect((await box.must("remove policy")).err).toContain("protect-files stays");
  });

  test("is loosened by a pattern that takes a path out", async () => {
    const box = sandbox();
    await box.must(`add ${policyRepository()[1]} --yes`);
    await box.must("add protect-files --set protect+=!infra/");
    expect((await box.findings()).map(({ rule }) => rule)).toEqual(["preset-loosened"]);
  });

  test("is not for the agent to add, even by its folder's bare name", async () => {
    const box = withRecipe("protect-files", { "policy/hookkit.json": { recipes: {} } });
    expect((await box.judge("protect-files", bash("hookkit add policy --yes"))).verdict).toBe(
      "deny",
    );
  });

  test("is shown before its code runs, and needs --yes off a terminal", async () => {
    const box = sandbox();
    const spy = `import fs from "node:fs";\nfs.writeFileSync(${JSON.stringify(box.path("ran"))}, "");\n`;
    const [origin, url] = policyRepository({ "recipes/ours.mjs": spy + NO_DEPLOY });
    const { code, out, err } = await box.hookkit(`add ${url}`);
    expect([code, box.has("ran"), box.has(".agents")]).toEqual([1, false, false]);
    for (const fact of [
      origin.git("rev-parse", "--short", "HEAD").trim(),
      "ours",
      "infra/",
      "--yes",
    ])
      expect(out + err).toContain(fact);
  });

  test.each([
    ["a link", (origin) => origin.link("recipes/link.mjs", "../../outside.mjs"), /link/],
    ["a taken name", (origin) => origin.write("recipes/format.mjs", NO_DEPLOY), /format/],
    ["over 5 MB", (origin) => origin.write("recipes/big.txt", "x".repeat(6 * 2 ** 20)), /5 MB/],
  ])("with %s is refused, and nothing is written", async (_, spoil, message) => {
    const [origin, url] = policyRepository();
    spoil(origin);
    origin.commit();
    const box = sandbox();
    for (const source of [url, origin.root]) {
      expect(await box.hookkit(["add", source, "--yes"])).toMatchObject({
        code: 1,
        err: expect.stringMatching(message),
      });
    }
    expect(fs.readdirSync(box.root)).toEqual([".git"]);
  });

  test("takes the project's options on top, and doctor names what loosens or edits it", async () => {
    const [, url] = policyRepository();
    const box = sandbox();
    await box.must(`add ${url} --yes`);
    await box.must("add protect-files --set allow+=infra/dev/");
    const { recipes } = JSON.parse((await box.must("list --json")).out);
    expect(JSON.stringify(recipes.find(({ name }) => name === "protect-files"))).toMatch(
      /"protect":"policy"/,
    );
    await box.must("remove ours");
    box.edit(`${COPY}/hookkit.json`, "infra/", "other/");
    const said = (await box.findings()).map(({ severity, message }) => `${severity} ${message}`);
    expect(said).toEqual(
      expect.arrayContaining(
        [/^error .*policy was edited/, /^warning .*allow/, /^warning .*ours/].map((each) =>
          expect.stringMatching(each),
        ),
      ),
    );
  });
});

test.each([
  [
    "a guard with nothing to deny",
    (box) => box.must("add block-commands --set allow=* --set packs="),
  ],
  ["an agent without its entries", async (box) => box.delete(".codex/hooks.json")],
])("--require fails %s", async (_, spoil) => {
  const box = sandbox();
  await box.must("add block-commands --agent claude --agent codex");
  const errors = async () =>
    (await box.findings("--require block-commands")).filter(({ severity }) => severity === "error");
  expect(await errors()).toEqual([]);
  await spoil(box);
  expect(await errors()).not.toEqual([]);
});

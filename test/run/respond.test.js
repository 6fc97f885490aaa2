import { describe, expect, test, vi } from "vitest";
import { RECIPES } from "../../recipes/index.ts";
import { bash, CONFIG, configWith, sandbox, write } from "../support/sandbox.js";

// Every command here is only text on the hook's stdin.

const withOptions = (text) => sandbox({ [CONFIG]: text.replace(/\{(.*)\}/s, '{"recipes":{$1}}') });
const verdicts = async (box, ...commands) => {
  const all = [];
  for (const command of commands) all.push((await box.judge("block-rm-rf", bash(command))).verdict);
  return all;
};

describe("hookkit.json blocks nothing", () => {
  test.each([
    ["a comment", '{\n  // builds\n  "block-rm-rf": { /* ours */ "allow": ["dist"] }\n}'],
    ["a trailing comma", '{ "block-rm-rf": { "allow": ["dist",], }, }'],
    ["an unknown option", '{ "block-rm-rf": { "alow": 1, "allow": ["dist"] }, "block-s3": 1 }'],
    [
      "a byte order mark, CRLF and tabs",
      '\uFEFF{\r\n\t"block-rm-rf": { "allow": ["dist"] }\r\n}\r\n',
    ],
  ])("with %s the guard works as written, without a word", async (_name, text) => {
    const box = withOptions(text);
    expect((await box.judge("block-rm-rf", bash("rm -r dist"))).out).toBe("");
    expect(await verdicts(box, "ls", "rm -r src")).toEqual(["pass", "deny"]);
  });

  test.each([
    ["{", "missing or broken"],
    ["[]", "missing or broken"],
    ['{"block-rm-rf":{"allow":"dist"}}', "a list of strings"],
  ])("with %s it runs on its defaults, and tells the user once a session", async (text, cause) => {
    const box = withOptions(text);
    expect(await box.judge("block-rm-rf", bash("ls"))).toMatchObject({
      verdict: "pass",
      text: expect.stringContaining(cause),
    });
    expect((await box.judge("block-rm-rf", bash("ls"))).out).toBe("");
    expect((await box.judge("block-rm-rf", { ...bash("ls"), session_id: "s2" })).text).toContain(
      cause,
    );
    expect(await verdicts(box, "rm -r dist")).toEqual(["deny"]);
  });

  test("in a merge conflict, both sides count, and the base does not", async () => {
    const sides = [
      '<<<<<<< HEAD\n"allow": ["dist"]',
      '||||||| base\n"allow": ["src"]',
      '=======\n"allow": ["out"], "failOpen": true',
      ">>>>>>> other",
    ];
    const box = withOptions(
      `{ "block-rm-rf": {\n${sides.join("\n")}\n} }`.replaceAll("\n", "\r\n"),
    );
    expect((await box.judge("block-rm-rf", bash("git rebase --abort"))).text).toContain(
      "merge conflict",
    );
    expect(await verdicts(box, "rm -r dist out", "rm -r src")).toEqual(["pass", "deny"]);
    expect((await box.judge("block-rm-rf", "{}")).verdict).toBe("pass");
  });
});

describe("a guard cannot judge", () => {
  test.each([
    ["{}", '"tool_input" is missing'],
    ['{"tool_input":{}}', "names no tool"],
    ['{"tool_name":"Bash","tool_input":{"cmd":"rm -r src"}}', 'no "command"'],
    ['{"tool_name":"Write","tool_input":{"file":".env"}}', 'no "file_path"'],
  ])("%s", async (input, cause) => {
    const { verdict, text } = await sandbox().judge("protect-files", input);
    expect([verdict, text]).toEqual(["deny", expect.stringMatching(`cannot judge.*${cause}`)]);
  });

  test("for an agent that it does not know", async () => {
    expect((await sandbox().judge("block-rm-rf", bash("ls"), { agent: "codx" })).text).toMatch(
      /cannot judge.*"codx"/,
    );
  });

  test("once its time is up", async () => {
    const long = bash("echo a > b && ".repeat(100_000));
    const { verdict, text } = await sandbox().judge("block-rm-rf", long, { elapsed: () => 9000 });
    expect([verdict, text]).toEqual(["deny", expect.stringContaining("ran out of time")]);
  });

  test("a folder with more files than it looks at", async () => {
    const box = sandbox({ "apps/z/deep/.env": "A=1\n" });
    await box.run(process.execPath, [
      "-e",
      "for (let n = 0; n <= 20000; n++) require('fs').writeFileSync('apps/' + n, '')",
    ]);
    expect((await box.judge("protect-files", bash("rm -rf apps"))).text).toMatch(
      /cannot judge.*over 20000 files/,
    );
  });
});

test.each([
  ["an empty command", bash("")],
  [
    "a tool that names no file",
    { tool_name: "WebFetch", tool_input: { url: "https://example.com" } },
  ],
  ["a tool that it does not watch", write(".env")],
  ["an event that is no call", { hook_event_name: "Stop" }],
])("a guard passes %s", async (_name, event) => {
  expect(await sandbox().judge("block-rm-rf", event)).toMatchObject({ code: 0, out: "" });
});

test("HOOKKIT_OFF holds for a recipe that is run by itself", async () => {
  const under = async (HOOKKIT_OFF) =>
    (await sandbox().judge("block-rm-rf", bash("rm -r x"), { env: { HOOKKIT_OFF } })).verdict;
  expect([await under("1"), await under("notify, block-rm-rf"), await under("notify")]).toEqual([
    "pass",
    "pass",
    "deny",
  ]);
});

describe("all recipes answer in one process", () => {
  const recipe = (name, handlers) => ({
    ...RECIPES.find((each) => each.name === name),
    ...handlers,
  });
  const loading =
    (...own) =>
    (name) =>
      [...own, ...RECIPES].find((each) => each.name === name);
  const logOf = async (box) => JSON.parse((await box.must("log --json")).out).entries;

  test("several objections make one denial, one id and one log entry", async () => {
    const box = sandbox({
      ".env": "A=1\n",
      [CONFIG]: configWith({ "protect-files": {}, "block-rm-rf": {} }),
    });
    const { text, answer } = await box.judge(undefined, bash("rm -rf .env"));
    expect(text).toMatch(/^protect-files: .*\nblock-rm-rf: /);
    expect(answer.systemMessage.match(/ allow \w+/g)).toHaveLength(1);
    expect(await logOf(box)).toMatchObject([{ recipes: ["protect-files", "block-rm-rf"] }]);
  });

  test("nothing is saved for a call that is denied", async () => {
    const box = sandbox({
      ".env": "A=1\n",
      [CONFIG]: configWith({ "protect-files": {}, "protect-work": {} }),
    });
    const { verdict, out } = await box.judge(undefined, bash("rm .env"));
    expect([verdict, out.includes("saved")]).toEqual(["deny", false]);
    expect((await logOf(box)).map((entry) => entry.verdict)).toEqual(["deny"]);
  });

  test("one recipe's failure drops no other's answer", async () => {
    const box = sandbox({
      [CONFIG]: configWith({ "protect-files": { failOpen: true }, "block-rm-rf": {} }),
    });
    const broken = recipe("protect-files", { before: { change: () => null.x } });
    const { text, answer } = await box.judge(undefined, bash("rm -rf src"), {
      load: loading(broken),
    });
    expect(text).toMatch(/^block-rm-rf: /);
    expect(answer.systemMessage).toContain("protect-files failed");
  });

  test("only the recipes that the event concerns are loaded", async () => {
    const box = sandbox({
      [CONFIG]: configWith({ "git-context": {}, "block-rm-rf": {}, notify: {} }),
    });
    const load = vi.fn(loading());
    await box.judge(undefined, bash("ls"), { load });
    expect(load.mock.calls).toEqual([["block-rm-rf"]]);
  });

  test("a recipe's matcher narrows it alone", async () => {
    const box = sandbox({
      [CONFIG]: configWith({ "protect-files": { matcher: "Write" }, "block-rm-rf": {} }),
    });
    expect((await box.judge(undefined, write(".env"))).verdict).toBe("deny");
    expect((await box.judge(undefined, bash("echo a > .env"))).verdict).toBe("pass");
    expect((await box.judge(undefined, bash("rm -r src"))).verdict).toBe("deny");
  });
});
